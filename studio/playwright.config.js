import {launchOptions} from "./tests/support.js";

export default {
  testDir: "tests",
  workers: 1,
  reporter: "list",
  timeout: 180_000,
  expect: {timeout: 30_000},
  use: {launchOptions, viewport: {width: 1280, height: 720}, actionTimeout: 30_000, screenshot: "only-on-failure"},
};
