/** 1,840. Setting up `Intl.NumberFormat` would take a twentieth of a whole report. */
export const figure = (value: number): string => String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
