import puppeteer from "puppeteer-core";

/** Puppeteer turns off updates and telemetry. These turn off the rest of Firefox's own traffic. */
const QUIET = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "dom.push.connection.enabled": false,
  "browser.region.network.url": "",
  "browser.topsites.contile.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

/**
 * Playwright needs its own build of Firefox. Puppeteer drives an installed one, by WebDriver BiDi.
 * @param {string | undefined} executablePath
 */
export function launchFirefox(executablePath = process.env.FIREFOX) {
  return puppeteer.launch({
    browser: "firefox",
    executablePath,
    extraPrefsFirefox: QUIET,
    // Without it, a release ignores the settings server above.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    timeout: 100_000,
  });
}
