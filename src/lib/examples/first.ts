import rates from './cbr-rates.yaml?raw';
import dashboard from './rates-dashboard.yaml?raw';

/** The notebook that a new workspace in the browser opens with. */
export const FIRST_NOTEBOOK = rates;

/** All that such a workspace holds. */
export const FIRST_NOTEBOOKS = [rates, dashboard];
