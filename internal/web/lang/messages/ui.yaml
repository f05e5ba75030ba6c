Skip to the content: Gå til indholdet
Administration: Administration
Main menu: Hovedmenu
More: Mere
Language: Sprog
Sign in: Log ind
Sign out: Log ud
Cancel: Annuller
Never: Aldrig
Paging: Sideskift
First page: Første side
Next page: Næste side

Go to the front page: Gå til forsiden
You do not have access: Du har ikke adgang
Page not found: Siden blev ikke fundet
That is too large: Det er for stort
Something went wrong: Noget gik galt
The hub could not help: Hubben kunne ikke hjælpe
That could not be done: Det kunne ikke lade sig gøre
This form takes at most %s.: Denne formular kan højst rumme %s.
The address or the form cannot be read.: Adressen eller formularen kan ikke læses.
The form was sent from another site, so nothing was changed.: Formularen blev sendt fra et andet websted, så intet er ændret.
There is nothing at this address. It may have been moved or taken down.: Der er intet på denne adresse. Siden kan være flyttet eller fjernet.
