import { setTimeout as sleep } from "node:timers/promises";

/** Only a failing test waits this long, so it can be generous to a loaded machine. In milliseconds. */
export const patience = Number(process.env.IRLS_PATIENCE ?? 120_000);

/** Repeats an attempt until it does not throw. */
export async function eventually<T>(attempt: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}
