/** The dictionary in one language, by code. vite.config.ts makes these, so that a page loads only the one that it shows. */
declare module '*/dictionary.ts?en' {
  const phrases: Record<string, string>;
  export default phrases;
}

declare module '*/dictionary.ts?ru' {
  const phrases: Record<string, string>;
  export default phrases;
}
