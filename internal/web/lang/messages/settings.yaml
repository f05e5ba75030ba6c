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
