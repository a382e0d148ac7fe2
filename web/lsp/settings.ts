export interface Settings {
  /** Whether to show syntax errors and undefined names, which another server may show too. */
  pythonErrors: boolean;
  sitePackages: string[];
}

export const DEFAULT_SETTINGS: Settings = { pythonErrors: true, sitePackages: [] };

/** Some editors send a server's own section, and some all of them. What is not given stays. */
export function withChanges(settings: Settings, sent: unknown): Settings {
  const { tensorspec = sent } = Object(sent) as Record<string, unknown>;
  const { pythonErrors, sitePackages = settings.sitePackages } = Object(tensorspec) as Record<
    string,
    unknown
  >;
  return {
    pythonErrors: typeof pythonErrors === "boolean" ? pythonErrors : settings.pythonErrors,
    sitePackages: [sitePackages].flat().filter((path) => typeof path === "string"),
  };
}
