import cbrRates from './cbr-rates.yaml?raw';

/** The shipped notebooks' text, by the name that `loadbook run` takes. */
export const EXAMPLES: ReadonlyMap<string, string> = new Map([['cbr-rates', cbrRates]]);

/** The notebook that a new workspace in the browser starts with. */
export const FIRST_NOTEBOOK = cbrRates;

/** The services that the examples call, which the proxy allows unasked. */
export const EXAMPLE_ORIGINS = ['https://www.cbr.ru'];
