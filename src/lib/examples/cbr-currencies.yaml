format: 1
id: CURRENCY_LOAD
name: { en: Load the list of currencies, ru: Загрузка справочника валют }
timeZone: Europe/Moscow

cells:
  - id: about
    kind: note
    text:
      en: >-
        Fills the Currencies table from the Bank of Russia's directory. The rate loads keep only the currencies in
        that table, so after this they load every one that the bank quotes.
      ru: >-
        Заполняет таблицу «Валюты» из справочника Банка России. Загрузки курсов оставляют только валюты из этой
        таблицы, поэтому после неё они загрузят все валюты, которые котирует банк.

  - id: request
    kind: request
    name: { en: Request the directory, ru: Запросить справочник }
    url: https://www.cbr.ru/DailyInfoWebServ/DailyInfo.asmx
    soap: { action: http://web.cbr.ru/EnumValutesXML }
    repeatable: true
    body: |
      <soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/">
        <soap:Body>
          <EnumValutesXML xmlns="http://web.cbr.ru/">
            <Seld>false</Seld>
          </EnumValutesXML>
        </soap:Body>
      </soap:Envelope>

  - id: entries
    kind: extract
    name: { en: Read the reply, ru: Прочитать ответ }
    format: xml
    rows: //EnumValutes
    requireRows: true
    fields:
      code: { path: VcharCode }
      name: { path: Vname }
      number: { path: VnumCode, type: integer }
      bank_code: { path: Vcode }

  - id: about_codes
    kind: note
    text:
      en: >-
        Some old entries have no letter code, and are left out. Some currencies stand twice, because the bank gave
        them a new code of its own, such as R01510A after R01510; the later one is kept.
      ru: >-
        У некоторых старых записей нет буквенного кода, они пропускаются. Некоторые валюты указаны дважды, потому
        что банк дал им новый код, например R01510A после R01510; остаётся более поздний.

  - id: currencies
    kind: transform
    name: { en: One row for each code, ru: По одной строке на код }
    steps:
      - { kind: filter, where: code != null }
      - { kind: sort, by: [code, bank_code] }
      - { kind: distinct, fields: [code], keep: last }

  - id: save
    kind: save
    name: { en: Save, ru: Сохранить }
    table: Currency
    key: [code]
    map: { code: code, name: name, number: number, bank_code: bank_code }
