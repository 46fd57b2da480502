CREATE CONSTRAINT proviso_entity_uid IF NOT EXISTS FOR (n:ProvisoEntity) REQUIRE n.uid IS UNIQUE;
CREATE INDEX proviso_entity_projection IF NOT EXISTS FOR (n:ProvisoEntity) ON (n.projection);
CREATE CONSTRAINT proviso_projection_id IF NOT EXISTS FOR (p:ProvisoProjection) REQUIRE p.id IS UNIQUE;
