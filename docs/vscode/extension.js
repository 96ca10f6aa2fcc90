// Starts `horrorcraft lsp`, which does all the work. It ignores TOML that is not an adventure.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("horrorcraft").get("command");
  const files = { documentSelector: [{ scheme: "file", language: "toml" }] };
  client = new LanguageClient("horrorcraft", "Horrorcraft", { command, args: ["lsp"] }, files);
  return client.start();
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
