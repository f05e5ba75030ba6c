Slider: Karrusel
Chosen pages, in one row that scrolls sideways.: Udvalgte sider i én række, der ruller til siden.
Go upright film with chosen works: Go-film i højformat med udvalgte værker
An upright film beside works picked one by one.: En film i højformat ved siden af værker, der er valgt ét for ét.
Go upright film with a search: Go-film i højformat med en søgning
An upright film beside the works that a search finds.: En film i højformat ved siden af de værker, en søgning finder.
