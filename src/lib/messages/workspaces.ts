import type { Phrases } from './phrases';

export const workspaces = {
  'workspaces.main': ['My data', 'Мои данные'],
  'workspaces.sample': ['Sample', 'Демо'],
  'workspaces.switch': ['Workspace: {name}', 'Пространство: {name}'],
  'workspaces.gone': [
    'This workspace is not in this browser. It may have been deleted; choose another.',
    'Такого пространства в этом браузере нет. Возможно, оно удалено; выберите другое.'
  ],
  'workspaces.badName': [
    'Give a name of 1 to {limit} characters.',
    'Введите название длиной от 1 до {limit} символов.'
  ],
  'workspaces.nameTaken': [
    'There is already a workspace called “{name}”. Choose another name.',
    'Пространство «{name}» уже есть. Выберите другое название.'
  ],
  'workspaces.new': ['New workspace…', 'Новое пространство…'],
  'workspaces.newTitle': ['New workspace', 'Новое пространство'],
  'workspaces.newText': [
    'A workspace has its own notebooks, tables, runs and schedules.',
    'У каждого пространства свои блокноты, таблицы, запуски и расписания.'
  ],
  'workspaces.asSample': [
    'A sample: made-up replies, and no network. This cannot be changed later.',
    'Демо: вымышленные ответы, без выхода в сеть. Изменить это потом нельзя.'
  ],
  'workspaces.rename': ['Rename…', 'Переименовать…'],
  'workspaces.renameTitle': ['Rename the workspace', 'Переименовать пространство'],
  'workspaces.zone': ['Time zone: {timeZone}…', 'Часовой пояс: {timeZone}…'],
  'workspaces.zoneTitle': ['The workspace’s time zone', 'Часовой пояс пространства'],
  'workspaces.zoneText': [
    'Tables show, search, filter and export their times in it, and new notebooks start with it. Stored moments do not change. Each notebook, schedule and saved export keeps its own zone.',
    'В нём таблицы показывают, ищут, фильтруют и выгружают время, и с ним создаются новые блокноты. Сохранённые моменты времени не меняются. У каждого блокнота, расписания и сохранённой выгрузки свой пояс.'
  ],
  'workspaces.delete': ['Delete…', 'Удалить…'],
  'workspaces.deleteTitle': ['Delete “{name}”?', 'Удалить «{name}»?'],
  'workspaces.deleteText': [
    'Its tables, notebooks, runs, schedules and secrets are erased from this browser, and it closes in every tab. Only a backup can bring it back.',
    'Его таблицы, блокноты, запуски, расписания и секреты будут стёрты из этого браузера, и оно закроется во всех вкладках. Вернуть его можно только из резервной копии.'
  ],
  'workspaces.deleteFirst': ['A new, empty workspace takes its place.', 'Его место займёт новое пустое пространство.'],
  'workspaces.backUpFirst': ['Back up first', 'Сначала сделать копию'],
  'workspaces.confirmDelete': ['Delete the workspace', 'Удалить пространство']
} as const satisfies Phrases;
