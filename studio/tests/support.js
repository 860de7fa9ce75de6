// A project of its own for each test, with the command line, Studio and an agent on it.
import {execFileSync, spawn} from "node:child_process";
import {once} from "node:events";
import {existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {delimiter, join} from "node:path";
import {fileURLToPath} from "node:url";
import {Client} from "@modelcontextprotocol/client";
import {StdioClientTransport} from "@modelcontextprotocol/client/stdio";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const backlot = process.env.BACKLOT ?? join(root, "build/backlot");

const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
  ["chromium", "chromium-browser"].map((name) => join(folder, name)),
);
/** How many times as long the program may take. */
export const patience = process.env.SANITIZED ? 10 : 1;

export const launchOptions = {
  executablePath: process.env.BACKLOT_CHROMIUM ?? onPath.find((path) => existsSync(path)),
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
  ],
};

export class Project {
  /** What lies beside the project is outside it. */
  outside = mkdtempSync(join(tmpdir(), "backlot-"));
  #closers = [];

  constructor(name = "show") {
    this.folder = join(this.outside, name);
    execFileSync(backlot, ["init", this.folder]);
  }

  path = (name) => join(this.folder, name);
  json = (name) => JSON.parse(readFileSync(this.path(name), "utf8"));

  write(name, content) {
    writeFileSync(this.path(name), typeof content === "string" ? content : JSON.stringify(content));
  }

  tool(name, args = {}) {
    return JSON.parse(execFileSync(backlot, ["--json", "tool", name, JSON.stringify(args)], {cwd: this.folder})).data;
  }

  /** 5 by 4 m, as the set `room`. */
  buildRoom(things = [{piece: "dining_table", at: [0, 0]}]) {
    this.tool("build_set", {name: "room", brief: {sizeM: [5, 2.8, 4], things}});
  }

  element(id, set = "room") {
    return this.json(`sets/${set}.set.json`).elements.find((one) => one.id === id);
  }

  /** Gives its address. */
  async studio(...more) {
    const server = spawn(backlot, ["--json", "-C", this.folder, "studio", "--port", "0", ...more], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    const ended = once(server, "exit");
    this.stopStudio = () => (server.kill(), ended);
    this.#closers.push(this.stopStudio);
    return JSON.parse((await once(server.stdout, "data"))[0]).data.url;
  }

  async agent(options) {
    const client = new Client({name: "the agent", version: "1"}, options);
    await client.connect(
      new StdioClientTransport({command: backlot, args: ["-C", this.folder, "mcp"], env: process.env}),
    );
    this.#closers.push(() => client.close());
    return client;
  }

  async close() {
    for (const close of this.#closers) await close();
    rmSync(this.outside, {recursive: true});
  }
}
