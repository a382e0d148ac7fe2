/** @type {(name: string) => import("jest").Config} */
const project = (name) => ({
  displayName: name,
  testMatch: [`<rootDir>/tests/${name}/**/*.test.ts`],
  transform: { "(\\.ts|/scripts/.*\\.js)$": "<rootDir>/tests/support/transform.cjs" },
  setupFilesAfterEnv: ["<rootDir>/tests/support/setup.ts"],
  modulePathIgnorePatterns: ["<rootDir>/build/"],
});

export default { projects: ["web", "package", "browser"].map(project), testTimeout: 120_000 };
