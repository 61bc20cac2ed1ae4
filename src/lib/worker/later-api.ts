import { backupApi } from './backup';
import { chartsApi } from './charts';
import { connectionApi } from './connection';
import { exportsApi } from './exports';
import { flowApi } from './flow';
import { formulasApi } from './formulas';
import { historyApi } from './history';
import { notebookFilesApi } from './notebook-files';
import { rejectedApi } from './rejected';
import { renamingApi } from './renaming';
import { schedulesApi } from './schedules';
import { secretsApi } from './secrets';
import { servicesApi } from './services';
import { sourcesApi } from './sources';
import { syncApi } from './sync';
import { tablesApi } from './tables';
import { typesApi } from './types';

/** Loaded when the page first asks for any of it. */
export const laterApi = {
  ...backupApi,
  ...chartsApi,
  ...connectionApi,
  ...exportsApi,
  ...flowApi,
  ...formulasApi,
  ...historyApi,
  ...notebookFilesApi,
  ...rejectedApi,
  ...renamingApi,
  ...schedulesApi,
  ...secretsApi,
  ...servicesApi,
  ...sourcesApi,
  ...syncApi,
  ...tablesApi,
  ...typesApi
};
