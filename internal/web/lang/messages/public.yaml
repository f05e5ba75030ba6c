Articles: Artikler
All articles: Alle artikler
Events: Arrangementer
All events: Alle arrangementer
For children: For børn
More for children: Mere for børn
Good to know: Godt at vide
All pages: Alle sider
Topics: Emner
Category: Kategori
Categories: Kategorier
Tag: Tag
Tags: Tags
Nothing here yet: Her er intet endnu
Write something and publish it, or subscribe to a term on your hub.: Skriv noget og udgiv det, eller abonner på et emneord på din hub.
Please look in again later.: Kig forbi igen senere.

Cancelled: Aflyst
Draft: Kladde
Only editors can see this page.: Kun redaktører kan se denne side.
By %s: Af %s
Shared by %s: Delt af %s
The organiser's page: Arrangørens side
Read more: Læs mere
We recommend: Vi anbefaler
Title %d: Titel %d
Find it in the catalogue: Find den i kataloget
See the titles in the catalogue: Se titlerne i kataloget
Ask at the library, and we will find it for you.: Spørg på biblioteket, så finder vi det til dig.
Watch at %s: Se den på %s
A paragraph of the type %s belongs here. It will show when this server is upgraded.: Her hører et afsnit af typen %s til. Det vises, når denne server er opgraderet.
Calendar: Kalender
News feed: Nyhedsfeed
Articles and pages: Artikler og sider
