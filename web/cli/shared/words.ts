// Numbers, as the commands and the playground write them. Loading Intl for this would add 15 ms
// to every command.

const BYTE_UNITS = ["B", "kB", "MB", "GB", "TB"];

export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export const counted = (count: number, noun: string): string =>
  `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** As in "14.5 GB". */
export function byteSize(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.min(Math.floor((String(rounded).length - 1) / 3), BYTE_UNITS.length - 1);
  return `${rounded / 1000 ** power} ${BYTE_UNITS[power]}`;
}

/** Four figures, but a whole number in full, since it may be an id or a count. */
export function brief(value: number | null): string {
  if (value === null) return "-";
  if (Number.isSafeInteger(value)) return String(value);
  return Math.abs(value) >= 1e4 ? value.toExponential(3) : String(Number(value.toPrecision(4)));
}
