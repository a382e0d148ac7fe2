/** NaN, the infinities and integers past 2^53 become strings, since JSON's readers would lose them. */
export function toJson(value: unknown, indent?: number): string {
  const exactly = (_: string, each: unknown) => {
    if (typeof each === "bigint")
      return Number.isSafeInteger(Number(each)) ? Number(each) : String(each);
    return typeof each === "number" && !Number.isFinite(each) ? String(each) : each;
  };
  return JSON.stringify(value, exactly, indent);
}
