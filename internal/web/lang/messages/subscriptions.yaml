Subscriptions: Abonnementer
New subscription: Nyt abonnement
This server has no hub: Denne server har ingen hub
No subscriptions yet: Ingen abonnementer endnu
Subscribe to one of the hub's terms, and what is published with it shows here a moment later.: Abonner på et af hubbens emneord, så vises det, der udgives med det, her et øjeblik efter.
"Hub:": "Hub:"
Sync everything now: Synkroniser alt nu
Sync now: Synkroniser nu
The sync has begun. This page shows how it goes.: Synkroniseringen er begyndt. Denne side viser, hvordan det går.
Failing: Fejler
Catching up: Indhenter
Up to date: Ajour
The site keeps trying by itself.: Webstedet prøver selv igen.
Edit: Rediger
Delete: Slet
Save: Gem
Brought: Hentet
Last success: Senest lykkedes
Lag: Forsinkelse
None: Ingen
Newest page: Nyeste side
Arrives as: Ankommer som
Published: Udgivet
Local terms: Lokale emneord
"%d pages":
  en: ["%d page", "%d pages"]
  da: ["%d side", "%d sider"]
"%d set aside": "%d lagt til side"
"%d changes waiting":
  en: ["%d change waiting", "%d changes waiting"]
  da: ["%d ændring venter", "%d ændringer venter"]
Pages that could not be fetched: Sider, der ikke kunne hentes
The others are not held up. “Sync everything now” tries these again.: De andre bliver ikke forsinket. “Synkroniser alt nu” prøver disse igen.
A page whose title is not known: En side, hvis titel ikke kendes
"Next attempt: %s.": "Næste forsøg: %s."

The hub has no terms yet: Hubben har ingen emneord endnu
A subscription follows a tag or a category. Ask the hub's editors to give their content some.: Et abonnement følger et tag eller en kategori. Bed hubbens redaktører om at give deres indhold nogle.
Choose one of the hub's terms. Whatever is published with it will come to this site.: Vælg et af hubbens emneord. Alt, der udgives med det, kommer til dette websted.
The hub has no such term. It may have been merged into another.: Hubben har ikke det emneord. Det kan være lagt sammen med et andet.
Term: Emneord
Pages: Sider
Subscribe: Abonner
Subscribed: Abonnerer
Subscribe to “%s”: Abonner på “%s”
Edit “%s”: Rediger “%s”
What to fetch: Hvad der skal hentes
Only new content: Kun nyt indhold
What the hub publishes or changes after you subscribe.: Det, hubben udgiver eller ændrer, efter at du har abonneret.
Everything: Alt
Also brings what the hub has already published.: Henter også det, hubben allerede har udgivet.
Also brings the %d pages that the hub has already published.:
  en: ["Also brings the %d page that the hub has already published.", "Also brings the %d pages that the hub has already published."]
  da: ["Henter også %d side, som hubben allerede har udgivet.", "Henter også de %d sider, som hubben allerede har udgivet."]
When a page arrives: Når en side ankommer
Publish it at once: Udgiv den med det samme
Keep it as a draft for review: Gem den som kladde til gennemsyn
Label: Etiket
What this site's editors call the subscription.: Det, webstedets redaktører kalder abonnementet.
Give its pages these categories: Giv siderne disse kategorier
Give its pages these tags: Giv siderne disse tags
You now subscribe to “%s”.: Du abonnerer nu på “%s”.
The subscription is saved.: Abonnementet er gemt.

Delete “%s”?: Slet “%s”?
This subscription has brought %d pages.:
  en: ["This subscription has brought %d page.", "This subscription has brought %d pages."]
  da: ["Dette abonnement har hentet %d side.", "Dette abonnement har hentet %d sider."]
What becomes of its pages?: Hvad skal der ske med siderne?
This leaves alone the pages that another subscription wants, that were imported by hand, or whose updates are off.: Det rører ikke sider, som et andet abonnement henter, som er importeret manuelt, eller hvis opdateringer er slået fra.
Keep them as they are: Behold dem, som de er
They take no more updates from the hub.: De får ikke flere opdateringer fra hubben.
Keep them, and keep them updated: Behold dem, og hold dem opdateret
Unpublish them: Afpublicer dem
Delete them: Slet dem
Delete the subscription: Slet abonnementet
The subscription “%s” is deleted.: Abonnementet “%s” er slettet.
This site gets a read-only copy, which follows the hub's changes and deletions.: Dette websted får en skrivebeskyttet kopi, som følger hubbens ændringer og sletninger.
Who may read it on this site: Hvem må læse den på dette websted
Anyone, while it is public on the hub: Alle, så længe den er offentlig på hubben
Only those who may read private collections: Kun dem, der må læse private samlinger
What becomes of the collection?: Hvad skal der ske med samlingen?
Keep it: Behold den
It takes no more updates from the hub, and editors can change it.: Den får ikke flere opdateringer fra hubben, og redaktører kan ændre den.
Keep it, and make it private: Behold den, og gør den privat
Delete it: Slet den
The hub has deleted the collection, or no longer shares it with this site. If it is shared again, it comes back by itself.: Hubben har slettet samlingen eller deler den ikke længere med dette websted. Hvis den deles igen, kommer den tilbage af sig selv.
This site keeps %d records that the hub does not know.:
  en: ["This site keeps %d record that the hub does not know.", "This site keeps %d records that the hub does not know."]
  da: ["Dette websted beholder %d post, som hubben ikke kender.", "Dette websted beholder %d poster, som hubben ikke kender."]
Tick the box to overwrite this site's version.: Sæt flueben for at overskrive jeres egen version.
Overwrite this site's version: Overskriv vores egen version
This site has kept “%s” from an earlier subscription. Subscribing again gives its records the hub's text, and undoes what has been edited here. Export it first to keep that.: I har beholdt “%s” fra et tidligere abonnement. Et nyt abonnement giver posterne hubbens tekst og fjerner det, der er rettet her. Eksportér samlingen først for at gemme det.
"What “%s” also brings arrives as drafts, since that subscription holds it for review. If the hub has merged the two terms, that is everything: change or delete one of the subscriptions.": "Det, som “%s” også henter, kommer som kladder, fordi det abonnement holder det tilbage til gennemsyn. Hvis hubben har slået de to emner sammen, gælder det alt: ret eller slet et af abonnementerne."
