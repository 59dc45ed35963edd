import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { chooseBinary, faultOf, type Binary } from "./binary.ts";
import { Client } from "./client.ts";
import { command, reasonOf, tell, type Choices } from "./messages.ts";
import { exportActionKind, type Subject } from "./protocol.ts";
import { serverSettings } from "./settings.ts";

/** The language server, through all its restarts. */
export class Server implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel("irls", { log: true });
  state: "starting" | "running" | "stopped" = "stopped";
  binary: Binary;

  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the same request may get another answer: the state or the settings have changed. */
  readonly onDidChange = this.changed.event;

  /** Starts, stops and new settings queue up here, and a request waits for those before it. */
  private client = Promise.resolve<Client | undefined>(undefined);
  private readonly extensionPath: string;
  private readonly subscriptions: vscode.Disposable;

  constructor(extensionPath: string) {
    this.extensionPath = extensionPath;
    this.binary = chooseBinary(extensionPath);
    this.subscriptions = vscode.Disposable.from(
      this.log,
      this.changed,
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.reconfigure()),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration("irls")) this.reconfigure();
      }),
    );
  }

  async restart(): Promise<void> {
    const binary = (this.binary = chooseBinary(this.extensionPath));
    void this.stop();
    await this.enqueue(() => this.start(binary));
  }

  async stop(): Promise<void> {
    await this.enqueue(async (client) => {
      if (client?.isRunning()) await client.dispose();
      return undefined;
    });
  }

  /** Fails with the server's reason. */
  async request<P, R>(
    type: lsp.RequestType<P, R, void>,
    params: lsp.RequestParam<P>,
    token?: vscode.CancellationToken,
  ): Promise<R> {
    const client = await this.client;
    if (!client?.isRunning()) throw new Error("the irls server is not running");
    return client.sendRequest(type, params, token);
  }

  /** Returns the function at a position, or the whole file if none is there. */
  async subjectAt(
    document: vscode.TextDocument,
    { line, character }: vscode.Position,
    token?: vscode.CancellationToken,
  ): Promise<Subject> {
    const [uri, position] = [document.uri.toString(), { line, character }];
    const context = { diagnostics: [], only: [exportActionKind] };
    const params = { textDocument: { uri }, range: { start: position, end: position }, context };
    const [action] = ((await this.request(lsp.CodeActionRequest.type, params, token)) ?? []) as lsp.CodeAction[];
    return (action?.command?.arguments?.[0] as Subject | undefined) ?? { uri, function: "", line };
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private enqueue(step: (client?: Client) => Promise<Client | undefined>): Promise<unknown> {
    return (this.client = this.client.then(step).catch((error: unknown) => {
      this.log.error(reasonOf(error));
      return undefined;
    }));
  }

  private async start(binary: Binary): Promise<Client | undefined> {
    this.enter("starting");
    const fault = await faultOf(binary);
    if (fault) {
      this.fail(fault, { "Open Settings": command("workbench.action.openSettings", "irls.server.path") });
      return undefined;
    }
    const client = new Client(binary, this.log, () => this.crashed());
    await client.start().catch((error: unknown) => {
      this.crashed();
      throw error;
    });
    this.log.info(`Started ${binary.command}, version ${client.initializeResult?.serverInfo?.version ?? "unknown"}`);
    this.enter("running");
    return client;
  }

  // A crash that the open file causes would only recur, so the user decides when to restart.
  private crashed(): void {
    if (this.state === "stopped") return;
    this.fail("The irls server has stopped unexpectedly. Restart it; if it stops again, its log may say why.", {
      Restart: () => this.restart(),
      "Show Log": () => this.log.show(),
    });
  }

  private fail(message: string, choices: Choices): void {
    this.log.error(message);
    this.enter("stopped");
    tell("error", message, choices);
  }

  private enter(state: Server["state"]): void {
    this.state = state;
    this.changed.fire();
  }

  // The settings are pushed, not left for the server to fetch, so that the very next export has them.
  private reconfigure(): void {
    if (chooseBinary(this.extensionPath).command !== this.binary.command) {
      void this.restart();
      return;
    }
    void this.enqueue(async (client) => {
      const settings = { irls: serverSettings() };
      if (client?.isRunning()) await client.sendNotification(lsp.DidChangeConfigurationNotification.type, { settings });
      return client;
    });
    this.changed.fire();
  }
}
