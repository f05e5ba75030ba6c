"%.100q is not an email address": "%.100q er ikke en e-mailadresse"
"%.60q is not a time zone such as Europe/Copenhagen": "%.60q er ikke en tidszone som Europe/Copenhagen"
The webhook answered with HTTP status %d.: Webhooken svarede med HTTP-status %d.
"The email was not sent through %s: %s.": "E-mailen blev ikke sendt gennem %s: %s."
"The webhook cannot be reached: %s.": "Webhooken kan ikke nås: %s."
Save a webhook or an address for alerts first.: Gem først en webhook eller en adresse til alarmer.
give a number from 1 to %d: angiv et tal fra 1 til %d
the logo is not an SVG, PNG, JPEG, GIF or WebP picture: logoet er ikke et billede i SVG, PNG, JPEG, GIF eller WebP
the webhook is not a web address: webhooken er ikke en webadresse
it has no use when tls is %s: den bruges ikke, når tls er %s
"%s is set in the configuration file or by a flag, and can be changed only there.": "%s er sat i konfigurationsfilen eller med et flag og kan kun ændres dér."
"%.40q is not a colour such as #11605c": "%.40q er ikke en farve som #11605c"
Someone else has changed the settings meanwhile. Look at them again.: En anden har ændret indstillingerne i mellemtiden. Se dem igennem igen.
a list takes at most %d addresses: en liste kan højst have %d adresser
"%.200q has a path; give the scheme and the host alone": "%.200q har en sti; angiv kun protokol og værtsnavn"
give the mail server as HOST:PORT: angiv mailserveren som VÆRT:PORT
"%q is not verified, unverified or none": "%q er ikke verified, unverified eller none"
Alerts by email need a mail server.: Alarmer på e-mail kræver en mailserver.
the logo is larger than %d kB: logoet er større end %d kB
"The email was not sent through %s: its certificate is not trusted. In the configuration file, name it as ca_file, or set tls to unverified.": "E-mailen blev ikke sendt gennem %s: dens certifikat er ikke betroet. Angiv det som ca_file i konfigurationsfilen, eller sæt tls til unverified."
a password is sent only with TLS: en adgangskode sendes kun med TLS
The logo's file is empty.: Logoets fil er tom.
The settings are saved.: Indstillingerne er gemt.
The settings are saved, but the trial failed. %s: Indstillingerne er gemt, men prøven mislykkedes. %s
The settings are saved, and a trial alert is sent.: Indstillingerne er gemt, og en prøvealarm er sendt.
Save and send a trial alert: Gem og send en prøvealarm
This server: Denne server
What its pages and other libraries call it, such as the library's name.: Det, som dens sider og andre biblioteker kalder den, for eksempel bibliotekets navn.
Logo: Logo
An SVG, PNG, JPEG, GIF or WebP picture of up to 512 kB.: Et billede i SVG, PNG, JPEG, GIF eller WebP på højst 512 kB.
Remove the logo: Fjern logoet
"Such as #11605c. It is made darker where text needs that.": "For eksempel #11605c. Den gøres mørkere, hvor teksten kræver det."
Time zone: Tidszone
Such as Europe/Copenhagen. Empty is that of the machine.: For eksempel Europe/Copenhagen. Tom betyder maskinens.
The web sites whose pages may call the API, one on each line, such as https://www.library.example.: De websteder, hvis sider må kalde API'et, ét på hver linje, for eksempel https://www.library.example.
Allowed origins: Tilladte oprindelser
Email: E-mail
Mail server: Mailserver
Such as mail.example:587. It sends invitations, links for forgotten passwords, and alerts.: For eksempel mail.example:587. Den sender invitationer, links til glemte adgangskoder og alarmer.
Sender's address: Afsenderadresse
User name: Brugernavn
One is saved. It stays unless you type another, or change the mail server.: Der er gemt en. Den bliver, medmindre du skriver en anden eller skifter mailserver.
Set in the configuration file or by a flag.: Sat i konfigurationsfilen eller med et flag.
Alerts: Alarmer
Email addresses: E-mailadresser
Who is told when something fails. Part them with commas.: Hvem der får besked, når noget fejler. Adskil dem med komma.
Webhook: Webhook
The address of a chat channel or the like. It is a secret, and is not shown again.: Adressen på en chatkanal eller lignende. Den er hemmelig og vises ikke igen.
Alerts go to a webhook at %s.: Alarmer sendes til en webhook på %s.
Remove the webhook: Fjern webhooken
Retention: Opbevaring
What is older is deleted for good, within six hours.: Det, der er ældre, slettes for altid inden for seks timer.
Revisions, in days: Versioner, i dage
Revisions that each page keeps anyway: Versioner, som hver side altid beholder
Tickets, in days: Sager, i dage
The audit trail, in days: Ændringsloggen, i dage
Files that nothing uses, in days: Filer, som intet bruger, i dage
