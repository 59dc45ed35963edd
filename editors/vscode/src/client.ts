import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import type { Binary } from "./binary.ts";
import { besideSource } from "./editors.ts";
import { tell } from "./messages.ts";
import { exportCommand } from "./protocol.ts";
import { architecture, serverSettings } from "./settings.ts";

/** One connection to one server process. It is never restarted. */
export class Client extends lsp.LanguageClient {
  constructor({ command, cwd }: Binary, log: vscode.LogOutputChannel, onExit: () => void) {
    super(
      "irls",
      "irls",
      { command, args: ["serve"], options: { cwd } },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "mlir" })),
        initializationOptions: { arch: architecture() },
        outputChannel: log,
        revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
        middleware,
        errorHandler: {
          error: () => ({ action: lsp.ErrorAction.Continue, handled: true }),
          closed: () => {
            onExit();
            return { action: lsp.CloseAction.DoNotRestart, handled: true };
          },
        },
      },
    );
    this.onNotification(lsp.ShowMessageNotification.type, ({ type, message }) => {
      tell(type <= lsp.MessageType.Warning ? "warning" : "information", message);
    });
  }

  // A command's name is global, and LLVM's extension takes the server's if it is set to run irls too.
  // So we leave that name alone, and point lenses and actions at a command of our own.
  override registerFeature(feature: lsp.StaticFeature | lsp.DynamicFeature<unknown>): void {
    if ("registrationType" in feature && feature.registrationType.method === lsp.ExecuteCommandRequest.method) return;
    super.registerFeature(feature);
  }
}

function redirectExports<T extends vscode.CodeLens | vscode.CodeAction | vscode.Command>(items?: T[] | null) {
  for (const { command } of items ?? []) {
    if (typeof command === "object" && command.command === exportCommand) command.command = "irls.exportFunction";
  }
  return items;
}

const middleware: lsp.Middleware = {
  provideCodeLenses: async (document, token, next) => redirectExports(await next(document, token)),
  provideCodeActions: async (document, range, context, token, next) =>
    redirectExports(await next(document, range, context, token)),
  workspace: { configuration: ({ items }) => items.map(serverSettings) },
  window: {
    async showDocument(params) {
      const uri = vscode.Uri.parse(params.uri);
      await vscode.window.showTextDocument(uri, { viewColumn: besideSource(uri), preview: false });
      return { success: true };
    },
  },
};
