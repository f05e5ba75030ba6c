Calendar: Kalender
Earlier: Tidligere
Later: Senere
The whole month: Hele måneden
Show as a list: Vis som liste
All day: Hele dagen
Until %s: Indtil %s
Called off: Aflyst
and %d more: og %d mere
"Follow in your own calendar or reader:": "Følg med i din egen kalender eller læser:"
There are no events on these dates.: Der er ingen arrangementer på disse datoer.
There are too many events to show at once, so the last are left out. The exports have them all.: Der er for mange arrangementer til at vise på én gang, så de sidste er udeladt. Eksporterne har dem alle.
Give a month as 2027-01, or a day as 2027-01-05.: Angiv en måned som 2027-01 eller en dag som 2027-01-05.
