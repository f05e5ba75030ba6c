January: januar
February: februar
March: marts
April: april
May: maj
June: juni
July: juli
August: august
September: september
October: oktober
November: november
December: december
Sunday: søndag
Monday: mandag
Tuesday: tirsdag
Wednesday: onsdag
Thursday: torsdag
Friday: fredag
Saturday: lørdag
"%d %s %s": "%d. %s %s"
"%02d:%02d": "%02d.%02d"
"%s at %s": "%s kl. %s"
"%d seconds":
  en: ["%d second", "%d seconds"]
  da: ["%d sekund", "%d sekunder"]
"%d minutes":
  en: ["%d minute", "%d minutes"]
  da: ["%d minut", "%d minutter"]
"%d hours":
  en: ["%d hour", "%d hours"]
  da: ["%d time", "%d timer"]
"%d days":
  en: ["%d day", "%d days"]
  da: ["%d dag", "%d dage"]
just now: lige nu
in %s: om %s
"%s ago": for %s siden
"%d kB": "%d kB"
"%.1f MB": "%.1f MB"
