/** The zones to choose from: these first, and then the others that the browser knows. */
export function timeZones(...first: string[]): string[] {
  return [...new Set([...first, ...Intl.supportedValuesOf('timeZone')])];
}
