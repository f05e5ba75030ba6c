Collections: Samlinger
No collections yet: Ingen samlinger endnu
A collection holds the records of uploaded files. It is private until its owner makes it public.: En samling rummer posterne fra uploadede filer. Den er privat, indtil ejeren gør den offentlig.
"%d records":
  en: ["%d record", "%d records"]
  da: ["%d post", "%d poster"]
"%d": "%d"
Records: Poster
No records: Ingen poster
Owner: Ejer
Access: Adgang
Public: Offentlig
Private: Privat
Last changed: Sidst ændret
Edit: Rediger
Save: Gem
Delete: Slet
Name: Navn
Description: Beskrivelse
Licence: Licens
Edit the collection: Rediger samlingen
Let anyone read the collection: Lad alle læse samlingen
Sites that may read it while it is private: Websteder, der må læse den, mens den er privat
The collection is saved.: Samlingen er gemt.
Delete the collection?: Vil du slette samlingen?
The collection is deleted.: Samlingen er slettet.
This cannot be undone.: Det kan ikke fortrydes.

Without a title: Uden titel
Title: Titel
Authors: Forfattere
Editors: Redaktører
Type: Type
Year: År
Month: Måned
Journal: Tidsskrift
In: I
Series: Serie
Edition: Udgave
Volume: Bind
Issue: Nummer
Page numbers: Sidetal
Publisher: Forlag
Place of publication: Udgivelsessted
Abstract: Resumé
Keywords: Nøgleord
Subjects: Emner
Identifiers: Identifikatorer
Links: Links
Id in the source: Id i kilden
Edit the record: Rediger posten
One on each line, family name first.: Én på hver linje, med efternavnet først.
Other fields, as BibJSON: Andre felter, som BibJSON
"The other fields are not a JSON object: %s.": "De andre felter er ikke et JSON-objekt: %s."
"%q has a field of its own, and stands among the other fields too.": "%q har sit eget felt og står også blandt de andre felter."
The record is saved.: Posten er gemt.
Delete the record?: Vil du slette posten?
The record is deleted.: Posten er slettet.
Export: Eksportér
Only records from MARC: Kun poster fra MARC
Follows the hub: Følger hubben
Download BibJSON: Hent BibJSON
Some of these records did not come from MARC, and %s cannot hold them. The other formats hold them all.: Nogle af disse poster kommer ikke fra MARC, og %s kan ikke rumme dem. De andre formater rummer dem alle.
Printed music: Noder
Sound recording: Lydoptagelse
Extent: Omfang
Remarks: Bemærkninger
