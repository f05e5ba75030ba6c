-- +goose Up
ALTER TABLE "collections" ADD COLUMN "hub_public" boolean NULL;
-- A followed copy is public only if the hub's is. Of the others, the site asks the hub.
UPDATE collections SET hub_public = TRUE WHERE followed AND public;

-- Drupal sites take a node again only if its time differs. Those that they now get for
-- the first time must also be later than their subscriptions' cursors.
UPDATE nodes SET changed = CASE WHEN fits_bnf THEN changed + 1 ELSE greatest(changed + 1, (SELECT clock FROM feeds)) END
WHERE status AND NOT deleted AND type <> 'NodeEvent'
  AND EXISTS (SELECT 1 FROM settings WHERE id = 'bnf_password' AND value <> '')
  AND (NOT fits_bnf OR document LIKE '%"showOverrideAuthor":false%' OR document LIKE '%<img%'
    OR document LIKE '%<b>%' OR document LIKE '%<i>%' OR document LIKE '%<u>%' OR document LIKE '%<s>%' OR document LIKE '%<del>%'
    OR document LIKE '%<sub>%' OR document LIKE '%<sup>%' OR document LIKE '%<h1%' OR document LIKE '%<h4%' OR document LIKE '%<div%');
