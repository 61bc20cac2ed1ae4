import type { Phrases } from './phrases';

export const odata = {
  'odata.notMetadata': [
    'This is not an OData description: its root is <{root}>.',
    'Это не описание OData: корневой элемент — <{root}>.'
  ],
  'odata.notFound': [
    'No OData service answers at this address. In 1C, the base must be published with its standard OData interface. {cause}',
    'По этому адресу не отвечает сервис OData. В 1С база должна быть опубликована со стандартным интерфейсом OData. {cause}'
  ],
  'odata.needsLogin': [
    'The service wants a user and a password, and has not got the right ones. {cause}',
    'Сервис требует имя и пароль, а верные не переданы. {cause}'
  ],
  'odata.noSets': [
    'The service offers nothing to read. In 1C, an administrator chooses the objects of the standard OData interface.',
    'Сервис не предлагает никаких данных. В 1С состав стандартного интерфейса OData задаёт администратор.'
  ],
  'odata.closed': [
    'The service’s description is no longer open. Read it again.',
    'Описание сервиса больше не открыто. Прочитайте его снова.'
  ],

  'odata.open': ['From 1C or OData…', 'Из 1С или OData…'],
  'odata.title': ['Load from 1C or another OData service', 'Загрузка из 1С или другого сервиса OData'],
  'odata.address': ['Address of the base or service', 'Адрес базы или сервиса'],
  'odata.lead': [
    'Give the address at which the 1C base opens in a browser, or that of an OData service.',
    'Укажите адрес, по которому база 1С открывается в браузере, или адрес сервиса OData.'
  ],
  'odata.authenticate': ['Enter the user and password', 'Ввести имя и пароль'],
  'odata.sets': ['Entities', 'Объекты'],
  'odata.search': ['Search entities', 'Поиск объектов'],
  'odata.nothingFound': ['No entity matches.', 'Подходящих объектов нет.'],
  'odata.draft': ['Drafted request and fields', 'Заготовка запроса и поля'],
  'odata.replaceExtract': [
    'Replace the rows and fields of “{name}” with this entity’s {count} {count|field|fields}',
    'Заменить строки и поля ячейки «{name}» на поля этого объекта: {count}'
  ],
  'odata.use': ['Use this entity', 'Использовать объект'],
  'odata.kind.Catalog': ['Catalog', 'Справочник'],
  'odata.kind.Document': ['Document', 'Документ'],
  'odata.kind.DocumentJournal': ['Document journal', 'Журнал документов'],
  'odata.kind.InformationRegister': ['Information register', 'Регистр сведений'],
  'odata.kind.AccumulationRegister': ['Accumulation register', 'Регистр накопления'],
  'odata.kind.AccountingRegister': ['Accounting register', 'Регистр бухгалтерии'],
  'odata.kind.ChartOfAccounts': ['Chart of accounts', 'План счетов'],
  'request.searchRest': ['{count} more. Search to find them.', 'Ещё {count}. Воспользуйтесь поиском.']
} as const satisfies Phrases;
