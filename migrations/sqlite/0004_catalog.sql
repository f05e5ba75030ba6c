-- +goose Up
ALTER TABLE `batches` ADD COLUMN `held_deletions` integer NOT NULL DEFAULT (0);
ALTER TABLE `batches` ADD COLUMN `held_size` integer NOT NULL DEFAULT (0);
ALTER TABLE `run_requests` ADD COLUMN `deletions` integer NOT NULL DEFAULT (0);
ALTER TABLE `subscriptions` ADD COLUMN `fate` text NOT NULL DEFAULT ('');
ALTER TABLE `subscriptions` ADD COLUMN `ended_by` text NOT NULL DEFAULT ('');
ALTER TABLE `tickets` ADD COLUMN `guard` json NULL;
ALTER TABLE `tickets` ADD COLUMN `held_deletions` integer NOT NULL DEFAULT (0);
