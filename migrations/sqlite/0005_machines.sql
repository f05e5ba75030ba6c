-- +goose Up
CREATE TABLE `guesses` (`id` text NOT NULL, `failures` integer NOT NULL, `expires_at` datetime NOT NULL, `next_check` datetime NOT NULL, PRIMARY KEY (`id`));
CREATE TABLE `processes` (`id` uuid NOT NULL, `name` text NOT NULL, `started_at` datetime NOT NULL, `seen_at` datetime NOT NULL, `importers` json NOT NULL, `catalogs` json NOT NULL, `plugins` json NOT NULL, `files` text NOT NULL, PRIMARY KEY (`id`));
