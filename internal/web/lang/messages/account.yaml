Name: Navn
Password: Adgangskode
Password (optional): Adgangskode (valgfri)
At least %d characters: Mindst %d tegn
No password, or forgotten it? Ask an administrator for a sign-in link.: Har du ingen adgangskode, eller har du glemt den? Bed en administrator om et login-link.
Welcome: Velkommen
This link signs you in as %s. It works once, so choose a password if you want to sign in again later.: Dette link logger dig ind som %s. Det virker én gang, så vælg en adgangskode, hvis du vil logge ind igen senere.
Create the administrator: Opret administratoren
This is the first user of %s, who can then invite the others.: Dette er den første bruger af %s, som derefter kan invitere de andre.
Create and sign in: Opret og log ind
You are signed in.: Du er logget ind.
You are signed out.: Du er logget ud.
That password is among the first that others would guess. Choose another, such as a few unrelated words.: Den adgangskode er blandt de første, andre ville gætte på. Vælg en anden, for eksempel nogle få ord uden sammenhæng.
"Your organisation's sign-in did not work: %s.": "Login hos din organisation virkede ikke: %s."
This server has no sign-in through an organisation.: Denne server har ikke login gennem en organisation.
The sign-in has taken too long, or began in another browser. Begin again.: Login har taget for lang tid eller begyndte i en anden browser. Begynd forfra.
There is already a user named %q here. If that is you, sign in with your password or an administrator's link, and connect the two under Account.: Der er allerede en bruger ved navn %q her. Hvis det er dig, så log ind med din adgangskode eller et link fra en administrator, og forbind de to under Konto.
Your organisation has not put you in a group that may use this server.: Din organisation har ikke sat dig i en gruppe, der må bruge denne server.
That account at your organisation belongs to the user %s here.: Den konto i din organisation tilhører brugeren %s her.
This form has been sent already, and has had no answer yet. Open the page again to see how things stand.: Formularen er allerede sendt og har endnu ikke fået svar. Åbn siden igen for at se, hvordan det står til.
"%.40q is not a language such as da or en.": "%.40q er ikke et sprog som da eller en."
This account signs in without a password.: Denne konto logger ind uden adgangskode.
Sign in first.: Log ind først.
Only a person who has signed in has an account; a token has none.: Kun en person, der er logget ind, har en konto; en nøgle har ingen.
Your present password is wrong.: Din nuværende adgangskode er forkert.
This user has a second factor. Send its code too.: Denne bruger har totrinslogin. Send også koden.
Passwords are switched off on this server.: Adgangskoder er slået fra på denne server.
The sign-in has taken too long. Begin again.: Login har taget for lang tid. Begynd forfra.
"%s is the address of %s. Give that site a new code, or rename or remove it.": "%s er adressen på %s. Giv det websted en ny kode, eller omdøb eller fjern det."
There is already a site named %q.: Der er allerede et websted ved navn %q.
The token would have expired already.: Nøglen ville allerede være udløbet.
A token for one collection is a reader, which reads it, or a contributor, which also changes it.: En nøgle til én samling er en læser, som læser den, eller en bidragyder, som også ændrer den.
Your own token can have no rights that you lack.: Din egen nøgle kan ikke have rettigheder, som du ikke selv har.
There have been too many wrong codes. Wait a quarter of an hour and try again.: Der har været for mange forkerte koder. Vent et kvarter, og prøv igen.
The code is wrong, or has been used. Try the next one that your app shows.: Koden er forkert eller brugt. Prøv den næste, som din app viser.
You have no second factor.: Du har ikke totrinslogin.
You have a second factor already.: Du har allerede totrinslogin.
The code is wrong. Check that the clock of your phone is right, and try the next one.: Koden er forkert. Se efter, at uret på din telefon går rigtigt, og prøv den næste.
Give the email address alone, without a name.: Angiv kun e-mailadressen, uden navn.
Your second factor is off.: Dit totrinslogin er slået fra.
You are signed out there.: Du er logget ud dér.
Your password is changed, and you are signed out everywhere else.: Din adgangskode er ændret, og du er logget ud alle andre steder.
Your email address is saved.: Din e-mailadresse er gemt.
Your language is saved.: Dit sprog er gemt.
You sign in through your organisation, which sets your role and your email address.: Du logger ind gennem din organisation, som fastsætter din rolle og din e-mailadresse.
New password: Ny adgangskode
Change the password: Skift adgangskoden
Email address: E-mailadresse
Where a link goes if you forget your password.: Hertil sendes et link, hvis du glemmer din adgangskode.
Save the language: Gem sproget
Connect this account to the one at your organisation. That then takes the place of your password and your second factor, and sets your role.: Forbind denne konto med din konto i organisationen. Den træder så i stedet for din adgangskode og dit totrinslogin og fastsætter din rolle.
Connect the accounts: Forbind kontiene
Sign in at your organisation, and the accounts are connected.: Log ind hos din organisation, så bliver kontiene forbundet.
Sign in with %s: Log ind med %s
Account: Konto
Keep these recovery codes in a safe place. Each signs you in once without your phone, and they are not shown again.: Gem disse nødkoder et sikkert sted. Hver af dem logger dig ind én gang uden din telefon, og de vises ikke igen.
You sign in through your organisation, which decides on a second factor.: Du logger ind gennem din organisation, som bestemmer over totrinslogin.
Your second factor is on.: Dit totrinslogin er slået til.
"%d recovery codes are left.":
  en: ["%d recovery code is left.", "%d recovery codes are left."]
  da: ["Der er %d nødkode tilbage.", "Der er %d nødkoder tilbage."]
Replace the recovery codes: Udskift nødkoderne
With a second factor, signing in also takes a code from an authenticator app on your phone. Scan the picture with the app, or type the key into it.: Med totrinslogin skal du også bruge en kode fra en godkendelsesapp på din telefon for at logge ind. Scan billedet med appen, eller tast nøglen ind i den.
The key as a QR code: Nøglen som QR-kode
The code that the app then shows: Koden, som appen derefter viser
Turn on: Slå til
An unknown browser or program: En ukendt browser eller et program
Signed in on %s: Logget ind %s
Last used %s: Sidst brugt %s
This session: Denne session
Sign out everywhere else: Log ud alle andre steder
Your present password: Din nuværende adgangskode
Sessions: Sessioner
As my browser is set: Som min browser er indstillet
If that is an account with an email address, a link is on its way there. It works for an hour.: Hvis det er en konto med en e-mailadresse, er et link på vej dertil. Det virker i en time.
Code: Kode
The six digits that your app shows, or one of your recovery codes.: De seks cifre, som din app viser, eller en af dine nødkoder.
Your code: Din kode
You get a link by email, with which you can choose a new one.: Du får et link på e-mail, som du kan vælge en ny med.
Name or email address: Navn eller e-mailadresse
Send the link: Send linket
I forgot my password: Jeg har glemt min adgangskode
This link signs you in as %s. It works once.: Dette link logger dig ind som %s. Det virker én gang.
Choose a new password for %s.: Vælg en ny adgangskode til %s.
The name of this server: Denne servers navn
Your account at %s: Din konto hos %s
This link signs you in to %s as %s. It works once, within a week.: Dette link logger dig ind hos %s som %s. Det virker én gang inden for en uge.
This server sends no mail. Ask an administrator for a sign-in link.: Denne server sender ikke e-mail. Bed en administrator om et login-link.
A new password at %s: En ny adgangskode hos %s
"Someone has asked %s for a new password for %s. This link lets you choose one, within an hour. If it was not you, do nothing: your password still works.": "Nogen har bedt %s om en ny adgangskode til %s. Med dette link kan du vælge en inden for en time. Hvis det ikke var dig, skal du ikke gøre noget: Din adgangskode virker stadig."
This token rests until its user signs in through the organisation again.: Denne nøgle hviler, indtil dens bruger logger ind gennem organisationen igen.
Your organisation's sign-in does not answer just now. Try again in a moment.: Din organisations login svarer ikke lige nu. Prøv igen om lidt.
