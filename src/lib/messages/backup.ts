import type { Phrases } from './phrases';

export const backup = {
  'backup.notBackup': [
    'This file is not a Loadbook backup, or its beginning is damaged. Nothing was changed. Choose a .loadbook.gz file, as it was saved and not unpacked.',
    'Этот файл — не резервная копия Loadbook, или его начало повреждено. Ничего не изменено. Выберите файл .loadbook.gz в том виде, в каком он был сохранён, не распаковывая.'
  ],
  'backup.damaged': [
    'This backup is damaged or cut short. Nothing was changed. Copy the file again, or use another backup.',
    'Эта копия повреждена или оборвана. Ничего не изменено. Скопируйте файл заново или возьмите другую копию.'
  ],
  'backup.newer': [
    'This backup has format {format}, from a newer Loadbook. Nothing was changed. Update Loadbook to restore it.',
    'У этой копии формат {format} из более новой версии Loadbook. Ничего не изменено. Чтобы восстановить её, обновите Loadbook.'
  ],
  'backup.title': ['Backup', 'Резервная копия'],
  'backup.text': [
    'One compressed file with this workspace’s tables, notebooks, runs and schedules. Secrets are left out.',
    'Один сжатый файл с таблицами, блокнотами, запусками и расписаниями этого пространства. Секреты в него не входят.'
  ],
  'backup.make': ['Back up now', 'Сделать копию'],
  'backup.making': ['Backing up…', 'Создание копии…'],
  'backup.last': ['Last backup', 'Последняя копия'],
  'time.justNow': ['just now', 'только что'],
  'backup.never': ['Never', 'Не делалась'],
  'backup.restoreTitle': ['Restore', 'Восстановление'],
  'backup.restoreText': [
    'A backup opens as a new workspace, with its schedules and sync rules paused. Nothing that you have is changed.',
    'Копия открывается как новое пространство с приостановленными расписаниями и правилами синхронизации. Имеющиеся данные не меняются.'
  ],
  'backup.restore': ['Restore a backup…', 'Восстановить из копии…'],
  'backup.restoring': ['Restoring…', 'Восстановление…'],
  'backup.restored': [
    '{file} is restored as a new workspace. Enter its secrets again, and start the schedules and rules that you want.',
    '{file} восстановлен как новое пространство. Введите секреты заново и включите нужные расписания и правила.'
  ],
  'backup.open': ['Open it', 'Открыть'],
  'backup.commands': [
    'The command line reads and writes the same file, so a workspace moves both ways:',
    'Командная строка читает и пишет тот же файл, поэтому пространство переносится в обе стороны:'
  ],
  'storage.title': ['Storage and backup', 'Хранение и копии'],
  'storage.lead': [
    'Your data is kept in this browser, for this address alone. Clearing the site’s data erases it.',
    'Данные хранятся в этом браузере и только для этого адреса. Очистка данных сайта стирает их.'
  ],
  'storage.persistence': ['Persistent storage', 'Постоянное хранение'],
  'storage.granted': ['Granted', 'Разрешено'],
  'storage.grantedText': ['The browser will not erase the data by itself.', 'Браузер не сотрёт данные сам.'],
  'storage.refused': ['Not granted', 'Не разрешено'],
  'storage.refusedText': [
    'The browser may erase the data when the disk runs low or the site goes unused. Installing or bookmarking Loadbook makes it likelier to agree. Keep a backup.',
    'Браузер может стереть данные, если на диске мало места или сайтом долго не пользуются. Он охотнее соглашается, если Loadbook установлен или добавлен в закладки. Храните копию.'
  ],
  'storage.ask': ['Ask again', 'Запросить снова'],
  'storage.used': ['Space used', 'Занято места'],
  'storage.quota': [
    'All workspaces and the app take this much, of {quota} allowed.',
    'Столько занимают все пространства и само приложение. Всего доступно {quota}.'
  ]
} as const satisfies Phrases;
