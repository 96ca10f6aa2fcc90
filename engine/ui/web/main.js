import { startEngine } from "./runtime.js";

const engine = await startEngine();
const reply = await engine.call({ seed: 1 });
for (const option of reply.options) {
  const button = document.createElement("button");
  button.textContent = option.label;
  document.querySelector("main")?.append(button);
}
