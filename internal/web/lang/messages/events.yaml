"%.20q is not the code of a currency, such as DKK or EUR": "%.20q er ikke en valutakode som DKK eller EUR"
Room, or another place: Lokale eller et andet sted
the place's address: stedets adresse
the place's name: stedets navn
Topic: Emne
Town: By
Take it off the list: Fjern det fra listen
Take it off: Fjern det
Until: Til og med
The branches and other places where your events are held. Visitors can look for events by them.: De filialer og andre steder, hvor jeres arrangementer holdes. Besøgende kan finde arrangementer efter dem.
There is already a place named “%s”.: Der findes allerede et sted, der hedder “%s”.
Show events: Vis arrangementer
This week: Denne uge
Today: I dag
"0 is free.": "0 er gratis."
the series has more than %d dates; let it end sooner: serien har mere end %d datoer; lad den slutte før
Add the place: Tilføj stedet
A new place: Et nyt sted
New events can then no longer be held at “%s”. Those that are keep their place.: Nye arrangementer kan så ikke længere holdes på “%s”. De nuværende beholder deres sted.
Every day: Hver dag
Every week: Hver uge
Every month, on this date: Hver måned på denne dato
Every month, on this weekday: Hver måned på denne ugedag
Does not repeat: Gentages ikke
Repeats: Gentages
Interval: Interval
"2 is every other day, week or month.": "2 er hver anden dag, uge eller måned."
Amount: Beløb
Saved the place: Gemte stedet
Deleted the place: Slettede stedet
“%s” is not an amount. Write it as 50 or 49.50.: “%s” er ikke et beløb. Skriv det som 50 eller 49,50.
Postal code: Postnummer
Street and number: Gade og nummer
Change the later dates too: Ændr også de senere datoer
EUR: DKK
What has been moved or changed in a single date stays. Changing how it repeats always reaches them.: Det, der er flyttet eller ændret for en enkelt dato, bevares. En ændret gentagelse gælder altid de senere datoer.
Kind of ticket: Billettype
For whom: For hvem
About the event: Om arrangementet
the price %v is out of range: prisen %v er uden for det tilladte
Get tickets: Køb billet
Add a price: Tilføj en pris
Places: Steder
Children: Børn
Young people: Unge
Families: Familier
Adults: Voksne
Seniors: Seniorer
Everyone: Alle
Where: Hvor
There is no such event.: Arrangementet findes ikke.
“%s” is not a date.: “%s” er ikke en dato.
the interval of a series must be from 1 to %d: en series interval skal være fra 1 til %d
Price: Pris
Prices: Priser
its place is not among this server's places: stedet er ikke blandt denne servers steder
No events match: Ingen arrangementer passer
All the dates: Alle datoer
the series ends before this date: serien slutter før denne dato
Branches are added under Places.: Filialer tilføjes under Steder.
The place “%s” is saved.: Stedet “%s” er gemt.
One date of a series: En dato i en serie
Add to calendar: Føj til kalender
Currency: Valuta
Other dates: Andre datoer
“%s” is off the list. Its events keep their place.: “%s” er fjernet fra listen. Arrangementerne beholder deres sted.
Sold out: Udsolgt
Moved: Flyttet
Address for tickets: Link til billetter
Free: Gratis
the audience %.40q is unknown: målgruppen %.40q er ukendt
Online is always among the places.: Online er altid blandt stederne.
a series must say how often it repeats: en serie skal angive, hvor tit den gentages
The coming events there change with it.: De kommende arrangementer på stedet ændres med.
