import * as vscode from "vscode";

/** Buttons by title, with what each does. */
export type Choices = Record<string, () => unknown>;

type Show = (message: string, ...titles: string[]) => Thenable<string | undefined>;

const show: Record<"error" | "warning" | "information", Show> = {
  error: vscode.window.showErrorMessage,
  warning: vscode.window.showWarningMessage,
  information: vscode.window.showInformationMessage,
};

/** Shows a notification, without waiting for the user. */
export function tell(severity: keyof typeof show, message: string, choices: Choices = {}): void {
  // A notification makes a link of `[title](command:...)`, which a file or a symbol can have in its name.
  const plain = message.replaceAll("](", "]\u200b(");
  void show[severity](plain, ...Object.keys(choices)).then((title) => title && choices[title]?.());
}

/** Makes a choice that runs a command. */
export const command =
  (name: string, ...args: unknown[]) =>
  () =>
    vscode.commands.executeCommand(name, ...args);

export const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
