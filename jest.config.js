/** @type {(name: string) => import("jest").Config} */
const project = (name) => ({
  displayName: name,
  testMatch: [`<rootDir>/tests/${name}/**/*.test.ts`],
  transform: { "(\\.ts|/scripts/.*\\.js)$": "<rootDir>/tests/support/transform.cjs" },
  setupFilesAfterEnv: ["<rootDir>/tests/support/setup.ts"],
  // TypeScript imports name the .js that a .ts file will become.
  moduleNameMapper: { "^(\\..*)\\.js$": "$1" },
  modulePathIgnorePatterns: ["<rootDir>/build/"],
});

/** @type {(name: string) => import("jest").Config} */
const packed = (name) => ({ ...project(name), globalSetup: "<rootDir>/tests/support/pack.cjs" });

export default {
  projects: [project("web"), packed("package"), packed("browser"), project("firefox")],
  // Jest would keep one core for itself, which on two cores leaves one.
  maxWorkers: "100%",
  testTimeout: 120_000,
};
