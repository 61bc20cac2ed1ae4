format: 1
id: CROSS_RATES
name: { en: Cross rates, ru: Кросс-курсы }
timeZone: Europe/Moscow
start: CROSS_RATES_RUN

types:
  - id: CROSS_RATES_RUN
    name: { en: Cross rate calculation, ru: Расчёт кросс-курсов }
    parent: Run
    attributes:
      FROM_DT:
        name: { en: From, ru: С }
        type: date
        required: true
        future: false
        default: plusPeriod("month", today(), -1)
      TO_DT:
        name: { en: To, ru: По }
        type: date
        required: true
        future: false
        default: today()
      BASE:
        name: { en: Base currency, ru: Базовая валюта }
        type: reference
        required: true
        to: Currency
        default: 'dict("Currency", "USD")'
      PLACES:
        name: { en: Decimal places, ru: Знаков после запятой }
        type: integer
        required: true
        default: 8
    checks:
      - formula: attr("FROM_DT") <= attr("TO_DT")
        message:
          en: The first date must not be after the last.
          ru: Первая дата не должна быть позже последней.
      - formula: attr("PLACES") >= 0 && attr("PLACES") <= 30
        message: { en: Give from 0 to 30 places., ru: Укажите от 0 до 30 знаков. }
  - id: CrossRate
    name: { en: Cross rates, ru: Кросс-курсы }
    attributes:
      currency: { name: { en: Currency, ru: Валюта }, type: reference, to: Currency }
      base: { name: { en: Base, ru: Базовая валюта }, type: reference, to: Currency }
      date: { name: { en: Date, ru: Дата }, type: date }
      rate: { name: { en: Rate for one unit, ru: Курс за единицу }, type: decimal, required: true }
    keys: [[currency, base, date]]
    order: [date, currency, base]

cells:
  - id: about
    kind: note
    text:
      en: >-
        The price of each currency in a base currency: its stored rouble rate divided by the base’s, on the same day.
        The quotient is **rounded once**, half away from zero, to the places that you choose. Load the rates first.
      ru: >-
        Цена каждой валюты в базовой: её сохранённый курс к рублю, делённый на курс базовой валюты за тот же день.
        Частное **округляется один раз**, по правилам арифметики, до выбранного числа знаков. Сначала загрузите курсы.

  - id: rates
    kind: read
    name: { en: Rouble rates, ru: Курсы к рублю }
    table: CurrencyRate
    where: start_date >= attr("FROM_DT") && start_date <= attr("TO_DT") && text(base) == "RUB"
    fields: [currency, start_date, rate]

  - id: any
    kind: transform
    name: { en: 'Are there any?', ru: 'Есть ли они?' }
    steps:
      - { kind: aggregate, values: { rates: { take: count } } }
      - kind: check
        that: rates > 0
        warn: true
        message:
          en: No rates are stored for these days. Load them first.
          ru: За эти дни нет сохранённых курсов. Сначала загрузите их.

  - id: base
    kind: transform
    name: { en: The base’s rates, ru: Курсы базовой валюты }
    input: rates
    steps:
      - { kind: filter, where: currency == attr("BASE") }

  - id: cross
    kind: transform
    name: { en: Divide, ru: Разделить }
    input: rates
    steps:
      - { kind: filter, where: currency != attr("BASE") }
      - { kind: join, type: left, with: base, on: { start_date: start_date }, fields: [rate], prefix: base_ }
      - kind: check
        that: base_rate != null
        warn: true
        show: [start_date]
        message:
          en: The base currency has no rouble rate, so there are no cross rates.
          ru: У базовой валюты нет курса к рублю, поэтому кросс-курсов нет.
      - { kind: filter, where: base_rate != null }
      - { kind: formula, field: cross_rate, value: 'round(rate / base_rate, attr("PLACES"))' }

  - id: save
    kind: save
    name: { en: Save, ru: Сохранить }
    table: CrossRate
    map: { currency: currency, base: attr("BASE"), date: start_date, rate: cross_rate }
