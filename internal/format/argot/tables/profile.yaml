# The values that apply where a library's profile.yaml gives none.
institution: local
finding_aid_labels: [collection guide, finding aid]
journal_types: [JOURNAL, NEWSPAPER]
fields:
  items:
    {tag: 940, library: b, location: c, scheme: d, call_number: h, copy: n, type: r,
     barcode: p, holding_id: e, note: z, status: x}
  holdings:
    {tag: 852, id: 8, library: b, location: c, class: h, cutter: i, public_note: z,
     note: E, supplement: B, index: C, status: x}
  summaries: {tag: 866, holding_id: 8, text: a, note: z}
  portfolios: {tag: 943, url: d, type: q, status: s}
  collection: 944b
  alma_number: 941e
  donor: 796z
  internet_archive_id: 955q
  thesis_marker: 942b
  date_cataloged: [914d, 943n, 940f]
