MAIN: town;main
LAW: town;main;law|courts;law
