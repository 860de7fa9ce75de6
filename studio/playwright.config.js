import {launchOptions, patience} from "./tests/support.js";

export default {
  testDir: "tests",
  workers: 1,
  reporter: "list",
  timeout: 180_000 * patience,
  expect: {timeout: 30_000 * patience},
  use: {
    launchOptions,
    viewport: {width: 1280, height: 720},
    actionTimeout: 30_000 * patience,
    screenshot: "only-on-failure",
  },
};
