format: 1
id: MONTHLY_RATES
name: { en: Monthly rates, ru: Курсы за месяц }
timeZone: Europe/Moscow
start: MONTHLY_RATES_RUN

types:
  - id: MONTHLY_RATES_RUN
    name: { en: Monthly rate calculation, ru: Расчёт курсов за месяц }
    parent: Run
    attributes:
      FROM_DT:
        name: { en: From the month of, ru: С месяца даты }
        type: date
        required: true
        future: false
        default: startOfMonth(plusPeriod("year", today(), -1))
      TO_DT:
        name: { en: To the month of, ru: По месяц даты }
        type: date
        required: true
        future: false
        default: endOfMonth(plusPeriod("month", today(), -1))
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
  - id: MonthlyRate
    name: { en: Monthly rates, ru: Курсы за месяц }
    attributes:
      currency: { name: { en: Currency, ru: Валюта }, type: reference, to: Currency }
      month: { name: { en: Month, ru: Месяц }, type: date }
      average: { name: { en: Average, ru: Средний курс }, type: decimal, required: true }
      month_end: { name: { en: Month-end, ru: Курс на конец месяца }, type: decimal, required: true }
    keys: [[currency, month]]
    order: [month, currency]

cells:
  - id: about
    kind: note
    text:
      en: >-
        The average is the mean of the stored rouble rates of **all calendar days** of a month, rounded once, half
        away from zero, to the places that you choose. The month-end rate is that of its last day, not rounded. A
        month that lacks a day is left out, with a warning. Load the rates first.
      ru: >-
        Средний курс — среднее сохранённых курсов к рублю за **все календарные дни** месяца, округлённое один раз
        по правилам арифметики до выбранного числа знаков. Курс на конец месяца — курс последнего дня, без округления.
        Месяц, в котором не хватает дня, пропускается с предупреждением. Сначала загрузите курсы.

  - id: rates
    kind: read
    name: { en: Rouble rates, ru: Курсы к рублю }
    table: CurrencyRate
    where: start_date >= startOfMonth(attr("FROM_DT")) && start_date <= endOfMonth(attr("TO_DT")) && text(base) == "RUB"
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

  - id: months
    kind: transform
    name: { en: Sum up each month, ru: Подвести итог месяца }
    input: rates
    steps:
      - { kind: formula, field: month, value: startOfMonth(start_date) }
      - { kind: sort, by: [start_date] }
      - kind: aggregate
        by: [currency, month]
        values:
          days: { take: count }
          mean: { take: average, of: rate }
          month_end: { take: last, of: rate }
      - kind: check
        that: days == day(endOfMonth(month))
        warn: true
        show: [currency, month]
        message:
          en: Some days have no rate, so the month was left out.
          ru: За некоторые дни нет курса, поэтому месяц пропущен.
      - { kind: filter, where: days == day(endOfMonth(month)) }
      - { kind: formula, field: average, value: 'round(mean, attr("PLACES"))' }

  - id: save
    kind: save
    name: { en: Save, ru: Сохранить }
    table: MonthlyRate
    map: { currency: currency, month: month, average: average, month_end: month_end }
