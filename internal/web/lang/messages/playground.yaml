API playground: API-legeplads
Signed in as %s: Logget ind som %s
