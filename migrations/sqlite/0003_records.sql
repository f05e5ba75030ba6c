-- +goose Up
ALTER TABLE `records` ADD COLUMN `public_bibjson` text NULL;
ALTER TABLE `records` ADD COLUMN `sources` text NOT NULL DEFAULT ('');
CREATE INDEX `record_unscreened` ON `records` (`position`) WHERE public_bibjson IS NULL;
ALTER TABLE `former_records` ADD COLUMN `sources` text NOT NULL DEFAULT ('');
ALTER TABLE `tickets` ADD COLUMN `made_public` bool NOT NULL DEFAULT (false);
-- A ticket that made its collection public took the position before its run for that.
UPDATE `tickets` SET `made_public` = true WHERE `public` AND EXISTS (SELECT 1 FROM `collections` WHERE `collections`.`last_ticket_id` = `tickets`.`id` AND `collections`.`public` AND `collections`.`access_position` = `tickets`.`run` - 1);
