-- +goose Up
ALTER TABLE `collections` ADD COLUMN `hub_public` bool NULL;
-- A followed copy is public only if the hub's is. Of the others, the site asks the hub.
UPDATE collections SET hub_public = TRUE WHERE followed AND public;

-- Drupal sites take a node again only if its time differs. Those that they now get for
-- the first time must also be later than their subscriptions' cursors.
UPDATE nodes SET changed = CASE WHEN fits_bnf THEN changed + 1 ELSE max(changed + 1, (SELECT clock FROM feeds)) END
WHERE status AND NOT deleted AND type <> 'NodeEvent'
  AND EXISTS (SELECT 1 FROM settings WHERE id = 'bnf_password' AND value <> '')
  AND (NOT fits_bnf OR document LIKE '%"showOverrideAuthor":false%' OR document LIKE '%<img%'
    OR document LIKE '%<b>%' OR document LIKE '%<i>%' OR document LIKE '%<u>%' OR document LIKE '%<s>%' OR document LIKE '%<del>%'
    OR document LIKE '%<sub>%' OR document LIKE '%<sup>%' OR document LIKE '%<h1%' OR document LIKE '%<h4%' OR document LIKE '%<div%');

ALTER TABLE `records` ADD COLUMN `public_bibjson` text NULL;
ALTER TABLE `records` ADD COLUMN `sources` text NOT NULL DEFAULT ('');
CREATE INDEX `record_unscreened` ON `records` (`position`) WHERE public_bibjson IS NULL;
ALTER TABLE `former_records` ADD COLUMN `sources` text NOT NULL DEFAULT ('');
ALTER TABLE `tickets` ADD COLUMN `made_public` bool NOT NULL DEFAULT (false);
-- A ticket that made its collection public took the position before its run for that.
UPDATE `tickets` SET `made_public` = true WHERE `public` AND EXISTS (SELECT 1 FROM `collections` WHERE `collections`.`last_ticket_id` = `tickets`.`id` AND `collections`.`public` AND `collections`.`access_position` = `tickets`.`run` - 1);

ALTER TABLE `batches` ADD COLUMN `held_deletions` integer NOT NULL DEFAULT (0);
ALTER TABLE `batches` ADD COLUMN `held_size` integer NOT NULL DEFAULT (0);
ALTER TABLE `run_requests` ADD COLUMN `deletions` integer NOT NULL DEFAULT (0);
ALTER TABLE `subscriptions` ADD COLUMN `fate` text NOT NULL DEFAULT ('');
ALTER TABLE `subscriptions` ADD COLUMN `ended_by` text NOT NULL DEFAULT ('');
ALTER TABLE `tickets` ADD COLUMN `guard` json NULL;
ALTER TABLE `tickets` ADD COLUMN `held_deletions` integer NOT NULL DEFAULT (0);

CREATE TABLE `guesses` (`id` text NOT NULL, `failures` integer NOT NULL, `expires_at` datetime NOT NULL, `next_check` datetime NOT NULL, PRIMARY KEY (`id`));
CREATE TABLE `processes` (`id` uuid NOT NULL, `name` text NOT NULL, `started_at` datetime NOT NULL, `seen_at` datetime NOT NULL, `importers` json NOT NULL, `catalogs` json NOT NULL, `plugins` json NOT NULL, `files` text NOT NULL, PRIMARY KEY (`id`));

ALTER TABLE `audit_entries` ADD COLUMN `detail` text NOT NULL DEFAULT ('');
ALTER TABLE `audit_entries` ADD COLUMN `address` text NOT NULL DEFAULT ('');;
ALTER TABLE `credentials` ADD COLUMN `prefix` text NOT NULL DEFAULT ('');
ALTER TABLE `credentials` ADD COLUMN `collection_id` uuid NULL;
ALTER TABLE `credentials` ADD COLUMN `address` text NOT NULL DEFAULT ('');
ALTER TABLE `credentials` ADD COLUMN `last_used_at` datetime NULL;
ALTER TABLE `tickets` ADD COLUMN `encoding` text NOT NULL DEFAULT ('');
ALTER TABLE `users` ADD COLUMN `email` text NOT NULL DEFAULT ('');
ALTER TABLE `users` ADD COLUMN `language` text NOT NULL DEFAULT ('');
ALTER TABLE `users` ADD COLUMN `provider_id` text NULL;
ALTER TABLE `users` ADD COLUMN `totp_secret` text NOT NULL DEFAULT ('');
ALTER TABLE `users` ADD COLUMN `totp_step` integer NOT NULL DEFAULT (0);
ALTER TABLE `users` ADD COLUMN `signed_in_at` datetime NULL;
CREATE INDEX `auditentry_action_id` ON `audit_entries` (`action`, `id`);
CREATE UNIQUE INDEX `users_provider_id_key` ON `users` (`provider_id`);
CREATE TABLE `certificates` (`id` text NOT NULL, `data` blob NOT NULL, PRIMARY KEY (`id`));
CREATE TABLE `purges` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `subject_id` uuid NOT NULL, `leftovers` text NOT NULL, `created_at` datetime NOT NULL);
CREATE UNIQUE INDEX `purges_subject_id_key` ON `purges` (`subject_id`);
CREATE TABLE `receipts` (`id` text NOT NULL, `sealed` blob NULL, `expires_at` datetime NOT NULL, PRIMARY KEY (`id`));
CREATE TABLE `synonyms` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `words` text NOT NULL);
CREATE TABLE `definitions` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `kind` text NOT NULL, `name` text NOT NULL, `text` text NOT NULL, `paused` bool NOT NULL, `version` integer NOT NULL, `saved_at` datetime NOT NULL);
CREATE UNIQUE INDEX `definition_kind_name` ON `definitions` (`kind`, `name`);

-- Nodes get integer row keys. Each table is copied aside, and made again.
CREATE TABLE `old_nodes` AS SELECT * FROM `nodes`;
CREATE TABLE `old_memberships` AS SELECT * FROM `memberships`;
CREATE TABLE `old_revisions` AS SELECT * FROM `revisions`;
CREATE TABLE `old_node_links` AS SELECT * FROM `node_links`;
CREATE TABLE `old_node_files` AS SELECT * FROM `node_files`;
CREATE TABLE `old_holdings` AS SELECT * FROM `holdings`;
CREATE TABLE `old_deliveries` AS SELECT * FROM `deliveries`;
DROP TABLE `deliveries`;
DROP TABLE `holdings`;
DROP TABLE `node_files`;
DROP TABLE `node_links`;
DROP TABLE `revisions`;
DROP TABLE `memberships`;
DROP TABLE `nodes`;
CREATE TABLE `nodes` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `uuid` uuid NOT NULL, `position` integer NOT NULL, `was_published` bool NOT NULL, `status` bool NOT NULL, `deleted` bool NOT NULL, `type` text NOT NULL, `slug` text NOT NULL, `revision` integer NOT NULL, `created` integer NOT NULL, `changed` integer NOT NULL, `folded_title` text NOT NULL, `publication_date` integer NOT NULL, `event_start` integer NULL, `event_end` integer NULL, `publish_at` integer NULL, `unpublish_at` integer NULL, `fits_bnf` bool NOT NULL, `origin` uuid NOT NULL, `author` text NOT NULL, `sync_state` text NOT NULL, `hub_position` integer NOT NULL, `incomplete` bool NOT NULL, `size` integer NOT NULL, `copy` text NOT NULL, `received` text NOT NULL, `document` text NOT NULL);
INSERT INTO `nodes` (`id`, `uuid`, `position`, `was_published`, `status`, `deleted`, `type`, `slug`, `revision`, `created`, `changed`, `folded_title`, `publication_date`, `event_start`, `event_end`, `publish_at`, `unpublish_at`, `fits_bnf`, `origin`, `author`, `sync_state`, `hub_position`, `incomplete`, `size`, `copy`, `received`, `document`) SELECT o.`position`, o.`id`, o.`position`, o.`was_published`, o.`status`, o.`deleted`, o.`type`, o.`slug`, o.`revision`, o.`created`, o.`changed`, o.`folded_title`, o.`publication_date`, o.`event_start`, o.`event_end`, o.`publish_at`, o.`unpublish_at`, o.`fits_bnf`, o.`origin`, o.`author`, o.`sync_state`, o.`hub_position`, o.`incomplete`, o.`size`, o.`copy`, o.`received`, o.`document` FROM `old_nodes` o ORDER BY o.`position`;
CREATE UNIQUE INDEX `nodes_uuid_key` ON `nodes` (`uuid`);
DROP TABLE `old_nodes`;
CREATE UNIQUE INDEX `nodes_position_key` ON `nodes` (`position`);
CREATE UNIQUE INDEX `nodes_slug_key` ON `nodes` (`slug`);
CREATE INDEX `node_listing` ON `nodes` (`publication_date`, `uuid`, `deleted`, `status`, `type`, `sync_state`, `changed`, `size`, `fits_bnf`);
CREATE INDEX `node_event_start_uuid` ON `nodes` (`event_start`, `uuid`) WHERE event_start IS NOT NULL;
CREATE INDEX `node_publish_at` ON `nodes` (`publish_at`) WHERE publish_at IS NOT NULL;
CREATE INDEX `node_unpublish_at` ON `nodes` (`unpublish_at`) WHERE unpublish_at IS NOT NULL;
CREATE INDEX `node_changes` ON `nodes` (`changed`, `uuid`, `deleted`, `status`, `type`, `sync_state`, `size`, `fits_bnf`, `folded_title`);
CREATE TABLE `memberships` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `departed` bool NOT NULL, `position` integer NOT NULL, `was_published` bool NOT NULL, `status` bool NOT NULL, `deleted` bool NOT NULL, `publication_date` integer NOT NULL, `node_uuid` uuid NOT NULL, `node_id` integer NOT NULL, `term_id` uuid NOT NULL, CONSTRAINT `memberships_nodes_node` FOREIGN KEY (`node_id`) REFERENCES `nodes` (`id`) ON DELETE CASCADE, CONSTRAINT `memberships_terms_term` FOREIGN KEY (`term_id`) REFERENCES `terms` (`id`) ON DELETE CASCADE);
INSERT INTO `memberships` (`node_id`, `node_uuid`, `departed`, `position`, `was_published`, `status`, `deleted`, `publication_date`, `term_id`) SELECT n.`id`, o.`node_id`, o.`departed`, o.`position`, o.`was_published`, o.`status`, o.`deleted`, o.`publication_date`, o.`term_id` FROM `old_memberships` o JOIN `nodes` n ON n.`uuid` = o.`node_id` ORDER BY o.`id`;
DROP TABLE `old_memberships`;
CREATE UNIQUE INDEX `membership_node_id_term_id` ON `memberships` (`node_id`, `term_id`);
CREATE INDEX `membership_term_id_position_was_published` ON `memberships` (`term_id`, `position`, `was_published`);
CREATE INDEX `membership_listing` ON `memberships` (`term_id`, `publication_date`, `node_uuid`, `departed`, `deleted`, `status`, `node_id`);
CREATE TABLE `revisions` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `number` integer NOT NULL, `status` bool NOT NULL, `changed` integer NOT NULL, `author` text NOT NULL, `term_ids` json NOT NULL, `document` text NOT NULL, `node_id` integer NOT NULL, CONSTRAINT `revisions_nodes_node` FOREIGN KEY (`node_id`) REFERENCES `nodes` (`id`) ON DELETE CASCADE);
INSERT INTO `revisions` (`node_id`, `number`, `status`, `changed`, `author`, `term_ids`, `document`) SELECT n.`id`, o.`number`, o.`status`, o.`changed`, o.`author`, o.`term_ids`, o.`document` FROM `old_revisions` o JOIN `nodes` n ON n.`uuid` = o.`node_id` ORDER BY o.`id`;
DROP TABLE `old_revisions`;
CREATE UNIQUE INDEX `revision_node_id_number` ON `revisions` (`node_id`, `number`);
CREATE TABLE `node_links` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `target_id` uuid NOT NULL, `listed` bool NOT NULL, `node_id` integer NOT NULL, CONSTRAINT `node_links_nodes_node` FOREIGN KEY (`node_id`) REFERENCES `nodes` (`id`) ON DELETE CASCADE);
INSERT INTO `node_links` (`node_id`, `target_id`, `listed`) SELECT n.`id`, o.`target_id`, o.`listed` FROM `old_node_links` o JOIN `nodes` n ON n.`uuid` = o.`node_id` ORDER BY o.`id`;
DROP TABLE `old_node_links`;
CREATE INDEX `nodelink_node_id` ON `node_links` (`node_id`);
CREATE UNIQUE INDEX `nodelink_target_id_node_id` ON `node_links` (`target_id`, `node_id`);
CREATE TABLE `node_files` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `hash` text NOT NULL, `node_id` integer NOT NULL, CONSTRAINT `node_files_nodes_node` FOREIGN KEY (`node_id`) REFERENCES `nodes` (`id`) ON DELETE CASCADE);
INSERT INTO `node_files` (`node_id`, `hash`) SELECT n.`id`, o.`hash` FROM `old_node_files` o JOIN `nodes` n ON n.`uuid` = o.`node_id` ORDER BY o.`id`;
DROP TABLE `old_node_files`;
CREATE INDEX `nodefile_node_id` ON `node_files` (`node_id`);
CREATE UNIQUE INDEX `nodefile_hash_node_id` ON `node_files` (`hash`, `node_id`);
CREATE TABLE `holdings` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `following` bool NOT NULL, `published` bool NOT NULL, `node_id` integer NOT NULL, `site_id` uuid NOT NULL, CONSTRAINT `holdings_nodes_node` FOREIGN KEY (`node_id`) REFERENCES `nodes` (`id`) ON DELETE CASCADE, CONSTRAINT `holdings_sites_site` FOREIGN KEY (`site_id`) REFERENCES `sites` (`id`) ON DELETE CASCADE);
INSERT INTO `holdings` (`node_id`, `following`, `published`, `site_id`) SELECT n.`id`, o.`following`, o.`published`, o.`site_id` FROM `old_holdings` o JOIN `nodes` n ON n.`uuid` = o.`node_id` ORDER BY o.`id`;
DROP TABLE `old_holdings`;
CREATE UNIQUE INDEX `holding_node_id_site_id` ON `holdings` (`node_id`, `site_id`);
CREATE TABLE `deliveries` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `node_id` integer NULL, `node_uuid` uuid NOT NULL, `subscription_id` uuid NOT NULL, CONSTRAINT `deliveries_subscriptions_subscription` FOREIGN KEY (`subscription_id`) REFERENCES `subscriptions` (`id`) ON DELETE CASCADE);
INSERT INTO `deliveries` (`node_id`, `node_uuid`, `subscription_id`) SELECT n.`id`, o.`node_id`, o.`subscription_id` FROM `old_deliveries` o LEFT JOIN `nodes` n ON n.`uuid` = o.`node_id` ORDER BY o.`id`;
DROP TABLE `old_deliveries`;
CREATE UNIQUE INDEX `delivery_node_id_subscription_id` ON `deliveries` (`node_id`, `subscription_id`);
CREATE INDEX `delivery_subscription_id_node_id` ON `deliveries` (`subscription_id`, `node_id`);
CREATE UNIQUE INDEX `delivery_node_uuid_subscription_id` ON `deliveries` (`node_uuid`, `subscription_id`) WHERE node_id IS NULL;
ALTER TABLE `revisions` ADD COLUMN `reverted_to` integer NULL;
ALTER TABLE `revisions` ADD COLUMN `deleted` bool NULL;
CREATE TABLE `drafts` (`id` uuid NOT NULL, `secret` text NOT NULL, `number` integer NOT NULL, `author` text NOT NULL, `changed` integer NOT NULL, `publish_at` integer NULL, `later_dates` bool NOT NULL, `base` text NOT NULL, `version` text NOT NULL, PRIMARY KEY (`id`));
CREATE UNIQUE INDEX `drafts_secret_key` ON `drafts` (`secret`);
CREATE TABLE `event_keys` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `kind` text NOT NULL, `value` text NOT NULL, `name` text NOT NULL, `node_id` integer NOT NULL, CONSTRAINT `event_keys_nodes_node` FOREIGN KEY (`node_id`) REFERENCES `nodes` (`id`) ON DELETE CASCADE);
CREATE INDEX `eventkey_node_id` ON `event_keys` (`node_id`);
CREATE UNIQUE INDEX `eventkey_kind_value_node_id` ON `event_keys` (`kind`, `value`, `node_id`);
CREATE TABLE `places` (`id` uuid NOT NULL, `name` text NOT NULL, `street` text NOT NULL, `postal_code` text NOT NULL, `city` text NOT NULL, PRIMARY KEY (`id`));
-- An event without an end lasts its day, or three hours.
UPDATE nodes SET event_end = event_start + CASE WHEN document LIKE '%"allDay":true%' THEN 86400 ELSE 10800 END WHERE event_end = event_start;
CREATE TABLE `record_conflicts` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `collection_id` uuid NOT NULL);
CREATE INDEX `recordconflict_collection_id` ON `record_conflicts` (`collection_id`);
CREATE TABLE `record_pairs` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `record_id` integer NOT NULL, `other_id` integer NOT NULL, `merged_at` integer NOT NULL);
CREATE UNIQUE INDEX `recordpair_record_id_other_id` ON `record_pairs` (`record_id`, `other_id`);
CREATE INDEX `recordpair_other_id` ON `record_pairs` (`other_id`);
CREATE TABLE `record_revisions` (`id` integer NOT NULL PRIMARY KEY AUTOINCREMENT, `record_id` integer NOT NULL, `changed` integer NOT NULL, `kind` text NOT NULL, `author` text NOT NULL, `ticket_id` uuid NULL, `former` text NOT NULL);
CREATE INDEX `recordrevision_record_id` ON `record_revisions` (`record_id`);

-- The consumers' own rows say what is due, so the tables of jobs hold nothing else.
ALTER TABLE `consumers` DROP COLUMN `queued_at`;
DROP TABLE IF EXISTS `river_client_queue`;
DROP TABLE IF EXISTS `river_client`;
DROP TABLE IF EXISTS `river_job`;
DROP TABLE IF EXISTS `river_leader`;
DROP TABLE IF EXISTS `river_notification`;
DROP TABLE IF EXISTS `river_queue`;
DROP TABLE IF EXISTS `river_migration`;
