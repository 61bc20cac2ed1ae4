import { app } from './app';
import { cells } from './cells';
import { cli } from './cli';
import { formats } from './formats';
import { formula } from './formula';
import { notebook } from './notebook';
import { run } from './run';
import { store } from './store';
import { transport } from './transport';
import { values } from './values';

export const dictionary = {
  ...app,
  ...cells,
  ...cli,
  ...formats,
  ...formula,
  ...notebook,
  ...run,
  ...store,
  ...transport,
  ...values
};
