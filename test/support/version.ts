export function isAtLeast(series: string, { version }: { version: string }) {
  return version.localeCompare(series, 'en', { numeric: true }) >= 0;
}
