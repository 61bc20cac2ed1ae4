import { backupApi } from './backup';
import { chartsApi } from './charts';
import { connectionApi } from './connection';
import { editingApi } from './editing';
import { exportsApi } from './exports';
import { flowApi } from './flow';
import { formsApi } from './forms';
import { formulasApi } from './formulas';
import { historyApi } from './history';
import { notebookFilesApi } from './notebook-files';
import { notebooksApi } from './notebooks';
import { rejectedApi } from './rejected';
import { runsApi } from './runs';
import { savingApi } from './saving';
import { schedulesApi } from './schedules';
import { secretsApi } from './secrets';
import { servicesApi } from './services';
import { shapingApi } from './shaping';
import { sourcesApi } from './sources';
import { syncApi } from './sync';
import { tablesApi } from './tables';
import { typesApi } from './types';
import { workspacesApi } from './workspaces';

/** All that the page can ask of the worker. Arguments and answers are plain, bounded data. */
export const api = {
  ...backupApi,
  ...chartsApi,
  ...connectionApi,
  ...editingApi,
  ...exportsApi,
  ...flowApi,
  ...formsApi,
  ...formulasApi,
  ...historyApi,
  ...notebookFilesApi,
  ...notebooksApi,
  ...rejectedApi,
  ...runsApi,
  ...savingApi,
  ...schedulesApi,
  ...secretsApi,
  ...servicesApi,
  ...shapingApi,
  ...sourcesApi,
  ...syncApi,
  ...tablesApi,
  ...typesApi,
  ...workspacesApi
};
