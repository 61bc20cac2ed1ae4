import type { Phrases } from './phrases';

export const types = {
  'types.taken': [
    'There is already a type {id}. Give the new one another id.',
    'Тип {id} уже есть. Дайте новому другой идентификатор.'
  ],
  'types.fixed': [
    'A type’s id and parent are fixed once it is saved.',
    'Идентификатор и родителя сохранённого типа изменить нельзя.'
  ],
  'types.stale': [
    '{id} was changed elsewhere while you edited it. Discard your changes to see that version, then make them again.',
    'Пока вы редактировали {id}, его изменили в другом месте. Отмените свои изменения, чтобы увидеть ту версию, и внесите их заново.'
  ],
  'types.losesValues': [
    '{count} {count|value|values} of {name} cannot become “{type}” without loss, such as: {examples}. Correct them first, or keep the type.',
    '{count} {count|значение|значения|значений} атрибута {name} нельзя без потерь привести к типу «{type}», например: {examples}. Сначала исправьте их или оставьте прежний тип.'
  ],
  'types.altersValues': [
    'As “{type}”, {count} {count|value|values} of {name} will not be the same. What is there now stays in each row’s history.',
    'С типом «{type}» у атрибута {name} {count|изменится|изменятся|изменятся} {count} {count|значение|значения|значений}. Прежние останутся в истории строк.'
  ],
  'types.conversionRow': ['Row', 'Строка'],
  'types.conversionFrom': ['Now', 'Сейчас'],
  'types.conversionTo': ['Becomes', 'Станет'],
  'types.lacksValues': [
    '{name} would be required, and is empty in {count} {count|row|rows}, such as: {examples}. Give it a default, or fill it in first.',
    'Атрибут {name} станет обязательным, но пуст в {count} {count|строке|строках|строках}, например: {examples}. Задайте значение по умолчанию или сначала заполните его.'
  ],
  'types.repeatsKey': [
    '{count} {count|row repeats|rows repeat} the key {key} of another, such as: {examples}. Add an attribute to the key, or remove the repeats first.',
    'Ключ {key} повторяется в {count} {count|строке|строках|строках}, например: {examples}. Добавьте в ключ атрибут или сначала удалите повторы.'
  ],
  'types.dropsValues': [
    'Removing {name} deletes {count} stored {count|value|values} for good, such as: {examples}.',
    'Вместе с {name} безвозвратно удаляется {count} {count|значение|значения|значений}, например: {examples}.'
  ],
  'types.fillsValues': [
    '{name} is empty in {count} {count|row|rows}, which will get its default: {value}.',
    'Атрибут {name} пуст в {count} {count|строке|строках|строках} и получит значение по умолчанию: {value}.'
  ],
  'types.failsCheck': [
    '{count} stored {count|row does|rows do} not pass a check, such as: {examples}. Such rows stay, and must be corrected when next changed. {cause}',
    'Проверку не проходит {count} {count|сохранённая строка|сохранённые строки|сохранённых строк}, например: {examples}. Такие строки останутся, но при следующем изменении их придётся исправить. {cause}'
  ],

  'uses.prevent': [
    '{id} is in use by: {uses}. Change or delete those first.',
    '{id} используют: {uses}. Сначала измените или удалите их.'
  ],
  'uses.one': ['{kind} “{name}”', '{kind} «{name}»'],
  'uses.more': ['{list}, {next}', '{list}, {next}'],
  'uses.type': ['type', 'тип'],
  'uses.notebook': ['notebook', 'блокнот'],
  'uses.view': ['view', 'представление'],
  'uses.export': ['export', 'выгрузка'],
  'uses.schedule': ['schedule', 'расписание'],
  'uses.rule': ['sync rule', 'правило синхронизации'],
  'uses.formula': ['formula', 'формула'],
  'uses.variable': ['variable', 'переменная'],
  'uses.script': ['script', 'скрипт'],
  'uses.title': ['Used by', 'Где используется'],
  'uses.none': ['Nothing uses it yet.', 'Пока нигде не используется.'],

  'types.title': ['Object types', 'Типы объектов'],
  'types.tables': ['Tables', 'Таблицы'],
  'types.tablesText': ['Their rows are your data.', 'Их строки — ваши данные.'],
  'types.starts': ['Start types', 'Стартовые типы'],
  'types.startsText': [
    'Children of Run. Their attributes are a notebook’s parameters.',
    'Потомки типа «Запуск». Их атрибуты — параметры блокнота.'
  ],
  'types.system': ['system', 'системный'],
  'types.systemText': [
    'A system type’s definition is read-only. You can design its forms, save views of its table, and make a child with more attributes.',
    'Определение системного типа нельзя менять. Можно настроить его формы, сохранить представления таблицы и создать дочерний тип с новыми атрибутами.'
  ],
  'types.runText': [
    'The parent of every start type. It has no attributes: make a child to give a notebook parameters.',
    'Родитель всех стартовых типов. Атрибутов у него нет: чтобы задать блокноту параметры, создайте дочерний тип.'
  ],
  'types.missing': ['There is no type {id}', 'Типа {id} нет'],
  'types.missingText': [
    'It may have been deleted, or belong to another workspace.',
    'Возможно, он удалён или находится в другом пространстве.'
  ],
  'types.new': ['New type', 'Новый тип'],
  'types.newChosen': ['New type…', 'Новый тип…'],
  'types.newChild': ['New child type…', 'Новый дочерний тип…'],
  'types.fromColumns': ['New table from these columns', 'Новая таблица из этих столбцов'],
  'types.edit': ['Edit the type', 'Изменение типа'],
  'types.editChosen': ['Edit the type…', 'Изменить тип…'],
  'types.actions': ['Actions for this type', 'Действия с типом'],
  'types.openTable': ['Open the table', 'Открыть таблицу'],
  'types.typeName': ['Type name', 'Название типа'],
  'types.typeId': ['Type id', 'Идентификатор типа'],
  'types.id': ['Id', 'Идентификатор'],
  'types.idTaken': ['The id {id} is taken. Choose another.', 'Идентификатор {id} занят. Выберите другой.'],
  'types.parent': ['Parent', 'Родитель'],
  'types.noParent': ['None', 'Нет'],
  'types.fixedHint': ['Fixed once saved.', 'После сохранения не меняется.'],
  'types.parentHint': [
    'Choose Run to describe a notebook’s parameters.',
    'Выберите «Запуск», чтобы описать параметры блокнота.'
  ],
  'types.parts': ['Parts of the type', 'Разделы типа'],
  'types.definition': ['Definition', 'Определение'],
  'types.forms': ['Forms', 'Формы'],
  'types.attribute': ['Attribute', 'Атрибут'],
  'types.attributes': ['Attributes', 'Атрибуты'],
  'types.attributesText': ['The columns of the table.', 'Столбцы таблицы.'],
  'types.parametersText': ['What a run is started with.', 'Значения, с которыми начинается запуск.'],
  'types.attributeNumber': ['Attribute {number}', 'Атрибут {number}'],
  'types.attributeActions': ['Actions for this attribute', 'Действия с атрибутом'],
  'types.addAttribute': ['Add an attribute', 'Добавить атрибут'],
  'types.reuse': ['Reuse an attribute', 'Взять существующий'],
  'types.findAttribute': ['Find an attribute', 'Найти атрибут'],
  'types.inherited': ['From {parent}:', 'Из типа «{parent}»:'],
  'types.fromParent': ['inherited', 'от родителя'],
  'types.valueType': ['Value type', 'Тип значения'],
  'types.referenceTo': ['Reference to a table', 'Ссылка на таблицу'],
  'types.default': ['Default', 'По умолчанию'],
  'types.required': ['Required', 'Обязательный'],
  'types.keyRequired': ['It is part of a key.', 'Входит в ключ.'],
  'types.future': ['Future dates allowed', 'Разрешены будущие даты'],
  'types.moveUp': ['Move up', 'Переместить выше'],
  'types.moveDown': ['Move down', 'Переместить ниже'],
  'types.keys': ['Keys', 'Ключи'],
  'types.keysText': [
    'No two rows share a key. A save finds rows by one, and a reference is shown as the main key.',
    'Ключ уникален. По нему сохранение находит строки, а ссылка показывается главным ключом.'
  ],
  'types.mainKey': ['Main key', 'Главный ключ'],
  'types.keyNumber': ['Key {number}', 'Ключ {number}'],
  'types.addKey': ['Add a key', 'Добавить ключ'],
  'types.removeKey': ['Remove the key', 'Убрать ключ'],
  'types.attributesFirst': ['Add an attribute first.', 'Сначала добавьте атрибут.'],
  'types.checks': ['Checks', 'Проверки'],
  'types.checksText': [
    'Formulas that must be true before a row is saved or a run starts.',
    'Формулы, которые должны быть истинны перед сохранением строки или запуском.'
  ],
  'types.checkNumber': ['Check {number}', 'Проверка {number}'],
  'types.checkActions': ['Actions for this check', 'Действия с проверкой'],
  'types.addCheck': ['Add a check', 'Добавить проверку'],
  'types.condition': ['Must be true', 'Условие'],
  'types.message': ['Message', 'Сообщение'],
  'types.severity': ['If it fails', 'Если не выполнено'],
  'types.mandatory': ['Refuse (mandatory)', 'Запретить (обязательная)'],
  'types.advisory': ['Warn (advisory)', 'Предупредить (рекомендательная)'],
  'types.stopAdvisory': [
    'Stop advisory checks at the first failure',
    'Прекращать рекомендательные проверки на первой неудаче'
  ],
  'types.saved': ['All changes are saved.', 'Все изменения сохранены.'],
  'types.unsaved': ['There are unsaved changes.', 'Есть несохранённые изменения.'],
  'types.saving': ['Checking the stored rows and saving…', 'Проверяем строки и сохраняем…'],
  'types.discard': ['Discard changes', 'Не сохранять'],
  'types.leaveTitle': ['Leave without saving?', 'Уйти без сохранения?'],
  'types.leaveText': ['Your changes are not saved, and will be lost.', 'Изменения не сохранены и пропадут.'],
  'types.review': ['Before this change is saved', 'Прежде чем сохранить'],
  'types.refused': ['This change cannot be saved yet', 'Это изменение пока нельзя сохранить'],
  'types.usedAttribute': [
    '`{attribute}` is retyped or removed. These use it, and may need editing:',
    'Атрибут `{attribute}` удалён или сменил тип. Вот где он используется; там может понадобиться правка:'
  ],
  'types.followed': ['These will be updated to use the new id:', 'Здесь идентификатор заменится на новый:'],
  'types.breaks': [
    'These would stop working as they do now, until you edit them:',
    'Вот что перестанет работать как сейчас, пока вы это не поправите:'
  ],
  'types.replacingBreaks': [
    'With the file’s definitions, these would stop working as they do now:',
    'С определениями из файла вот что перестанет работать как сейчас:'
  ],
  'types.unfilled': [
    '`{name}` is required and has no default, so no new row could be saved. Map it, or give it a default.',
    'Атрибут `{name}` обязателен и не имеет значения по умолчанию, поэтому новые строки не сохранятся. Сопоставьте его или задайте значение по умолчанию.'
  ],
  'types.otherKey': [
    'Rows of {id} would be found by `{key}` in place of `{was}`. Check that this finds the right ones.',
    'Строки {id} будут искаться по `{key}` вместо `{was}`. Проверьте, что найдутся нужные.'
  ],
  'types.exportUnsure': [
    'The export “{name}” hides {field}, which its table no longer has and may have under another id. Edit the export, choose its columns, and save it.',
    'Выгрузка «{name}» скрывает атрибут {field}, которого в таблице больше нет: возможно, он переименован. Откройте выгрузку для изменения, выберите столбцы и сохраните её.'
  ],
  'renaming.refused': ['{cause} This is in the {kind} “{name}”.', '{cause} Где: {kind} «{name}».'],
  'renaming.taken': [
    '`{name}` already means something else here. Choose another name.',
    '`{name}` здесь уже означает другое. Выберите другое имя.'
  ],
  'renaming.script': [
    'Its script reads `{was}`, and a script’s text is not rewritten. Change that to `{name}` there.',
    'Скрипт читает `{was}`, а текст скрипта не переписывается. Замените в нём это имя на `{name}`.'
  ],
  'renaming.library': [
    'The library’s {id} would read `{reads}`, which here is called `{name}`. Give both one name.',
    'Элемент библиотеки {id} будет читать `{reads}`, а здесь это называется `{name}`. Приведите имена к одному.'
  ],
  'renaming.displaces': [
    'Another attribute would take the id of the removed `{name}`, which is used by: {uses}. Save the removal first, and then the new id.',
    'Другой атрибут займёт идентификатор удаляемого `{name}`, который используют: {uses}. Сначала сохраните удаление, а затем новый идентификатор.'
  ],
  'renaming.restores': [
    '“{name}” gets a step that gives the field its old name back where that name matters, as in a script or in rows that are sent.',
    'В «{name}» появится шаг, который вернёт полю прежнее имя там, где оно важно: например, в скрипте или в отправляемых строках.'
  ],
  'renaming.endsRuns': [
    '{count} stopped {count|run uses|runs use} the old id, and might not be resumed. Resume first, or run again afterwards.',
    'Остановленные запуски со старым идентификатором ({count}) может не получиться продолжить. Сначала продолжите их или потом запустите заново.'
  ],
  'renaming.notResumed': [
    'An attribute that this run uses has been renamed, so it cannot be resumed. Run the notebook again.',
    'Атрибут, который использует этот запуск, переименован, поэтому продолжить его нельзя. Запустите блокнот заново.'
  ],
  'renaming.notReplayed': [
    'These rows were set aside before the notebook had `{name}`, and hold no value for it. Undo that edit of the notebook, or load them again.',
    'Эти строки отложены до того, как в блокноте появилось имя `{name}`, и значения для него в них нет. Отмените ту правку блокнота или загрузите строки заново.'
  ],
  'renaming.channel': [
    'The guests of the channel “{name}” have sync rules of their own, which cannot be updated from here. Tell them the new id.',
    'У гостей канала «{name}» свои правила синхронизации, и отсюда их не обновить. Сообщите им новый идентификатор.'
  ],
  'renaming.keptTwice': [
    '{name} and {other} would share one kept value, as one of them once had the other’s name. Give the newer one another name.',
    'У {name} и {other} оказалось бы общее сохраняемое значение: одна из переменных раньше носила имя другой. Дайте более новой другое имя.'
  ],
  'types.keepEditing': ['Keep editing', 'Продолжить правку'],
  'types.saveAnyway': ['Save anyway', 'Всё равно сохранить'],
  'types.delete': ['Delete the type…', 'Удалить тип…'],
  'types.deleteTitle': ['Delete “{name}”?', 'Удалить «{name}»?'],
  'types.deleteRows': [
    'Its table has {count} {count|row|rows}, which will be deleted too.',
    'В его таблице {count} {count|строка|строки|строк}; всё это тоже будет удалено.'
  ],
  'types.deleteText': [
    'Its forms and views go with it. This cannot be undone.',
    'Вместе с ним удаляются его формы и представления. Отменить это нельзя.'
  ],

  'types.busy': [
    '“{notebook}” is running, and uses {id}. Let it finish or cancel it, then try again.',
    'Блокнот «{notebook}» сейчас выполняется и использует {id}. Дождитесь окончания или отмените запуск и повторите.'
  ],
  'types.needsName': ['Give the type a name.', 'Дайте типу название.'],
  'types.idDisplaced': [
    '“id” is the row’s own number, so formulas and headings by id call this attribute {id}. You can type another id.',
    '«id» — собственный номер строки, поэтому в формулах и заголовках с идентификаторами этот атрибут называется {id}. Можно ввести другой идентификатор.'
  ],
  'types.needsKey': [
    'Choose a key first: a save finds stored rows by it, and so never doubles one.',
    'Сначала выберите ключ: по нему сохранение находит имеющиеся строки и поэтому не создаёт дублей.'
  ]
} as const satisfies Phrases;
