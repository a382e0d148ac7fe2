// Packs the package and installs it into an empty folder, once for all the tests that need that.

const { execFileSync } = require("node:child_process");
const { mkdirSync, rmSync, writeFileSync } = require("node:fs");
const path = require("node:path");

module.exports = ({ rootDir }) => {
  const folder = path.join(rootDir, "build", "installed");
  const npm = (cwd, ...args) => execFileSync("npm", args, { cwd, stdio: "pipe" });
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const [{ filename }] = JSON.parse(npm(rootDir, "pack", "--json", "--pack-destination", folder));
  writeFileSync(path.join(folder, "package.json"), '{ "type": "module" }');
  npm(folder, "install", "--offline", `./${filename}`);
};
