import { defineConfig } from "@playwright/test";

const program = process.env.CARAVAN ?? `${import.meta.dirname}/../target/release/caravan`;
const [native, plain] = [7448, 7449];

export default defineConfig({
  testDir: "tests",
  outputDir: "test-results",
  timeout: 240_000,
  expect: { timeout: 30_000 },
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    launchOptions: { executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" },
    permissions: ["clipboard-read", "clipboard-write"],
  },
  projects: [
    { name: "native", use: { baseURL: `http://127.0.0.1:${native}/` }, testIgnore: "static.spec.js" },
    // A plain host, and a folder that is not its root.
    { name: "static", use: { baseURL: `http://127.0.0.1:${plain}/dist/` } },
  ],
  webServer: [
    { command: `"${program}" serve --port ${native} --threads 1 --tables test-results/tables`, port: native },
    { command: `python3 -m http.server --bind 127.0.0.1 ${plain}`, port: plain, stderr: "ignore" },
  ],
});
