import { testConnection } from './connection';
import { checkParameters, importNotebook, notebookView, overview } from './notebooks';
import { cancelRun, lastRun, runLog, startRun } from './runs';
import { enterRow, exportTable, rowForm, tableWindow } from './tables';

/** All that the page can ask of the worker. Arguments and answers are plain, bounded data. */
export const api = {
  overview,
  notebookView,
  checkParameters,
  importNotebook,
  startRun,
  cancelRun,
  lastRun,
  runLog,
  tableWindow,
  rowForm,
  enterRow,
  exportTable,
  testConnection
};
