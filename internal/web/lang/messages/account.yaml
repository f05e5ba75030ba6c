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
