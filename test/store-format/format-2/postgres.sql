SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.sync_datasets (
    id bigint NOT NULL,
    namespace text COLLATE pg_catalog."C",
    name text COLLATE pg_catalog."C",
    version integer DEFAULT 0 NOT NULL,
    floor integer DEFAULT 0 NOT NULL,
    drafted bigint DEFAULT 0 NOT NULL,
    prune_from bigint,
    lease text COLLATE pg_catalog."C",
    leased_until bigint DEFAULT 0 NOT NULL,
    state text,
    memo text,
    fields text
);

CREATE TABLE public.sync_entries (
    dataset bigint NOT NULL,
    "position" bigint NOT NULL,
    shelf bigint NOT NULL,
    written_at bigint NOT NULL,
    version integer NOT NULL,
    ended integer NOT NULL,
    deleted smallint DEFAULT 0 NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    shown text,
    data text NOT NULL
);

CREATE TABLE public.sync_index_2_ed414be3 (
    "position" bigint NOT NULL,
    version integer NOT NULL,
    ended integer NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    field0 text
);

CREATE VIEW public.sync__materials AS
 SELECT i.key AS _key,
    (j.record ->> 'id'::text) AS id,
    (j.record ->> 'number'::text) AS number,
    i.field0 AS name,
    (j.record ->> 'unit'::text) AS unit,
    (j.record ->> 'price'::text) AS price
   FROM (public.sync_index_2_ed414be3 i
     LEFT JOIN LATERAL ( SELECT (min(COALESCE(e.shown, e.data)))::jsonb AS record
           FROM public.sync_entries e
          WHERE ((e.dataset = 2) AND (e."position" = i."position"))) j ON (true))
  WHERE (
        CASE
            WHEN ((i.version <= ( SELECT sync_datasets.version
               FROM public.sync_datasets
              WHERE (sync_datasets.id = 2))) AND (i.ended > ( SELECT sync_datasets.version
               FROM public.sync_datasets
              WHERE (sync_datasets.id = 2)))) THEN 1
            ELSE NULL::integer
        END IS NOT NULL);

CREATE TABLE public.sync_index_1_4f53cda1 (
    "position" bigint NOT NULL,
    version integer NOT NULL,
    ended integer NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C"
);

CREATE VIEW public.sync__units AS
 SELECT i.key AS _key,
    (j.record ->> 'id'::text) AS id
   FROM (public.sync_index_1_4f53cda1 i
     LEFT JOIN LATERAL ( SELECT (min(COALESCE(e.shown, e.data)))::jsonb AS record
           FROM public.sync_entries e
          WHERE ((e.dataset = 1) AND (e."position" = i."position"))) j ON (true))
  WHERE (
        CASE
            WHEN ((i.version <= ( SELECT sync_datasets.version
               FROM public.sync_datasets
              WHERE (sync_datasets.id = 1))) AND (i.ended > ( SELECT sync_datasets.version
               FROM public.sync_datasets
              WHERE (sync_datasets.id = 1)))) THEN 1
            ELSE NULL::integer
        END IS NOT NULL);

ALTER TABLE public.sync_datasets ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sync_datasets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.sync_format (
    version integer NOT NULL
);

CREATE TABLE public.sync_runs (
    dataset bigint NOT NULL,
    number bigint NOT NULL,
    data text NOT NULL
);

CREATE TABLE public.sync_terms (
    dataset bigint NOT NULL,
    "position" bigint NOT NULL,
    term text NOT NULL COLLATE pg_catalog."C",
    shelf bigint NOT NULL
);

INSERT INTO public.sync_datasets OVERRIDING SYSTEM VALUE VALUES (1, 'default', 'units', 1, 0, 1, NULL, NULL, 0, '{"format":2,"uid":"66t76jsYyN4","horizon":0,"marks":[{"at":1772409600000,"version":1,"changedIn":1}],"published":{"at":1772413200000,"changedIn":1,"changedAt":1772409600000,"bulkIn":1,"sizes":{"records":1,"origins":0,"owners":0,"problems":0,"leaving":0},"fields":[{"name":"id","type":"string"}],"indexes":[],"lookedUp":[],"consumed":{},"lineage":"KeJNY4SoVt6A8OiJh7HfAu","readAt":1772413200000,"baseline":{"source":"7tB4RtJWQu96-jDbZjA6MH","code":"9DP7AwA5bSWHQ4ENZQyEpI","fetched":1,"sourceTotal":1},"lastFull":{"startedAt":1772413200000,"endedAt":1772413200000}},"exposed":"1dGOYqecAC_upAJpw6kZzF"}', '{"deployment":{"definition":"IiiLOx865vkOXmk5bnQsAO","started":[1772413200000,1798940293631.2297],"until":1772413500000},"servedAt":1772413200000,"succeededAt":1772413200000,"emptyRuns":0}', '{"view":true,"tables":[{"name":"sync_index_1_4f53cda1","fields":[],"ready":true}],"typed":[]}');
INSERT INTO public.sync_datasets OVERRIDING SYSTEM VALUE VALUES (4, 'default', 'keyed', 0, 0, 31, NULL, NULL, 0, '{"format":2,"uid":"v00G8xtan-M","horizon":0,"marks":[],"draft":{"mode":"full","work":"h8AQf8FR6lQhYSsJzxiY0j","startedAt":1772413200000,"journal":1,"written":true,"tally":{"fetched":30,"created":30,"updated":0,"unchanged":0,"deleted":0,"newProblems":0,"metRecords":0,"metOrigins":0,"moves":0},"sizes":{"records":30,"origins":0,"owners":0,"problems":0,"leaving":0},"fields":[{"name":"id","type":"integer"}],"absent":[],"consumed":{},"lookedUp":[],"bulk":true,"checkpoint":{"at":1772413200000,"value":{"shifted":false,"splits":[],"done":0,"rowsBefore":0,"stated":false,"position":null,"saved":{"ranges":[[1030,null]]}}}}}', '{"deployment":{"definition":"h8AQf8FR6lQhYSsJzxiY0j","started":[1772413200000,1798940293631.2297],"until":1772413500000},"servedAt":1772413200000,"failure":{"code":"SOURCE_FAILED","message":"\"erp/keyed\" could not be read: The ERP is down.","at":1772413200000,"count":1,"onlyRetry":false}}', NULL);
INSERT INTO public.sync_datasets OVERRIDING SYSTEM VALUE VALUES (3, 'default', 'numbered', 0, 0, 34, NULL, NULL, 0, '{"format":2,"uid":"GnYrDSD9BXk","horizon":0,"marks":[],"draft":{"mode":"full","work":"ehSySHuaXid2IPLqQDY9BJ","startedAt":1772413200000,"journal":2,"written":true,"tally":{"fetched":32,"created":32,"updated":0,"unchanged":0,"deleted":0,"newProblems":0,"metRecords":0,"metOrigins":0,"moves":0},"sizes":{"records":32,"origins":0,"owners":0,"problems":0,"leaving":0},"fields":[{"name":"id","type":"integer"}],"absent":[],"consumed":{},"lookedUp":[],"bulk":true,"checkpoint":{"at":1772413200000,"value":{"shifted":false,"splits":[],"done":0,"rowsBefore":0,"stated":false,"position":null,"saved":{"at":{"end":32,"prints":["IZFwhjr--wJsqHTKL9tIIh","H8u_PqHLwNaLr6I21Cp0La"]},"sizes":{"size":10,"fixed":false},"moving":false}}}}}', '{"deployment":{"definition":"ehSySHuaXid2IPLqQDY9BJ","started":[1772413200000,1798940293631.2297],"until":1772413500000},"servedAt":1772413200000,"failure":{"code":"SOURCE_FAILED","message":"\"erp/numbered\" could not be read: The ERP is down.","at":1772413200000,"count":1,"onlyRetry":false}}', NULL);
INSERT INTO public.sync_datasets OVERRIDING SYSTEM VALUE VALUES (2, 'default', 'materials', 3, 0, 0, 8589934592, NULL, 0, '{"format":2,"uid":"ctu3LfeDSlI","horizon":0,"marks":[{"at":1772409600000,"version":1,"changedIn":1}],"published":{"at":1772413200000,"changedIn":2,"changedAt":1772413200000,"bulkIn":2,"sizes":{"records":3,"origins":8,"owners":3,"problems":5,"leaving":0},"fields":[{"name":"id","type":"string"},{"name":"number","type":"string"},{"name":"name","type":"string"},{"name":"unit","type":"string"},{"name":"price","type":"string"}],"indexes":["name"],"lookedUp":["66t76jsYyN4"],"consumed":{"66t76jsYyN4":1},"lineage":"O4lEa49jedhlAm5fMSrh1u","readAt":1772413200000,"cursor":1772413200000,"baseline":{"source":"yIGdgM9rpXjhOKA_-xdx9D","code":"14y7di7_0M5eVovCE5ZZSr","fetched":8,"sourceTotal":8},"lastFull":{"startedAt":1772413200000,"endedAt":1772413200000},"deletedIn":2},"delivery":{"retired":{"since":2},"deletes":{"since":2},"upserts":{"since":2},"ids":["shop"],"attachedAt":1,"counts":{"refused":1},"retry":{"at":1772413200000}},"exposed":"9Nlv7-cJa-MA0cS4DsqQJb"}', '{"deployment":{"definition":"_TEANubLoTZN1tyLLke7HP","sink":"shop","started":[1772413200000,1798940293631.2297],"until":1772413500000},"servedAt":1772413200000,"succeededAt":1772413200000,"emptyRuns":0,"incidents":{"set-aside":{"since":1772413200000,"message":"Records newly set aside: 6, of 6 in all. rejectedRecords() gives the reasons.","data":{"kind":"set-aside","added":6,"count":6}}}}', '{"view":true,"tables":[{"name":"sync_index_2_ed414be3","fields":[{"name":"name","type":"string"}],"ready":true}],"typed":[]}');

INSERT INTO public.sync_entries VALUES (1, 4294967296, 16, 1772409600000, 1, 2147483647, 0, 'pcs', NULL, '{"id":"pcs"}');
INSERT INTO public.sync_entries VALUES (2, 4294967302, 34, 1772409600000, 1, 2147483647, 0, 'SP1', NULL, '{"origin":"2190457730118456321"}');
INSERT INTO public.sync_entries VALUES (2, 4294967303, 34, 1772409600000, 1, 2147483647, 0, 'SP2', NULL, '{"origin":"2190457730118456322"}');
INSERT INTO public.sync_entries VALUES (2, 4294967300, 33, 1772409600000, 1, 2147483647, 0, '2190457730118456322', NULL, '{"raw":"{\"id\":\"2190457730118456322\",\"number\":\"SP2\",\"name\":\"六角螺栓 2\",\"unit\":\"pcs\",\"price\":\"12345678901234567.8901\"}","uses":["66t76jsYyN4:pcs"],"digest":"aYcIbOh-ex7","key":"SP2"}');
INSERT INTO public.sync_entries VALUES (2, 4294967297, 32, 1772409600000, 1, 2147483647, 0, 'SP2', NULL, '{"id":"2190457730118456322","number":"SP2","name":"六角螺栓 2","unit":"pcs","price":"12345678901234567.8901"}');
INSERT INTO public.sync_entries VALUES (2, 4294967296, 32, 1772409600000, 1, 2, 0, 'SP1', NULL, '{"id":"2190457730118456321","number":"SP1","name":"六角螺栓 1","unit":"pcs","price":"12345678901234567.8901"}');
INSERT INTO public.sync_entries VALUES (2, 4294967299, 33, 1772409600000, 1, 2, 0, '2190457730118456321', NULL, '{"raw":"{\"id\":\"2190457730118456321\",\"number\":\"SP1\",\"name\":\"六角螺栓 1\",\"unit\":\"pcs\",\"price\":\"12345678901234567.8901\"}","uses":["66t76jsYyN4:pcs"],"digest":"NpHEm-muJxe","key":"SP1"}');
INSERT INTO public.sync_entries VALUES (2, 8589934601, 34, 1772413200000, 2, 2147483647, 0, 'SP9', NULL, '{"origin":"2190457730118456329"}');
INSERT INTO public.sync_entries VALUES (2, 8589934594, 33, 1772413200000, 2, 2147483647, 0, '2190457730118456321', NULL, '{"raw":"{\"id\":\"2190457730118456321\",\"number\":\"SP1\",\"name\":\"内六角螺栓 😀\",\"unit\":\"pcs\",\"price\":\"12345678901234567.8901\"}","uses":["66t76jsYyN4:pcs"],"digest":"WxAlS5gRYoY","key":"SP1"}');
INSERT INTO public.sync_entries VALUES (2, 8589934595, 33, 1772413200000, 2, 2147483647, 0, '2190457730118456324', NULL, '{"raw":"{\"id\":\"2190457730118456324\",\"number\":\"SP4\",\"name\":\"unmappable\",\"unit\":\"pcs\",\"price\":\"12345678901234567.8901\"}","problem":{"code":"MAP_FAILED","reason":"No such name.","key":"2190457730118456324","since":1772413200000}}');
INSERT INTO public.sync_entries VALUES (2, 8589934596, 33, 1772413200000, 2, 2147483647, 0, '2190457730118456325', NULL, '{"raw":"{\"id\":\"2190457730118456325\",\"number\":\"SP5\",\"name\":\"六角螺栓 5\",\"unit\":\"pcs\",\"price\":null}","problem":{"code":"INVALID_RECORD","reason":"It does not fit the schema: price: Invalid input: expected string, received null.","fields":["price"],"key":"2190457730118456325","since":1772413200000}}');
INSERT INTO public.sync_entries VALUES (2, 8589934597, 33, 1772413200000, 2, 2147483647, 0, '2190457730118456326', NULL, '{"raw":"{\"id\":\"2190457730118456326\",\"number\":\"SP6\",\"name\":\"六角螺栓 6\",\"unit\":\"box\",\"price\":\"12345678901234567.8901\"}","problem":{"code":"LOOKUP_MISSED","reason":"\"units\" has no record with the key \"box\". Add one, or use lookup.optional if there may be none.","missing":{"strategy":"units","value":"box"},"key":"2190457730118456326","since":1772413200000}}');
INSERT INTO public.sync_entries VALUES (2, 8589934598, 33, 1772413200000, 2, 2147483647, 0, '2190457730118456320', NULL, '{"raw":"{\"id\":\"2190457730118456320\",\"number\":\"SP2\",\"name\":\"六角螺栓 0\",\"unit\":\"pcs\",\"price\":\"12345678901234567.8901\"}","uses":["66t76jsYyN4:pcs"],"digest":"QvAOUleTZkX","standby":"{\"id\":\"2190457730118456320\",\"number\":\"SP2\",\"name\":\"六角螺栓 0\",\"unit\":\"pcs\",\"price\":\"12345678901234567.8901\"}","problem":{"code":"DUPLICATE_KEY","reason":"The source records 2190457730118456320 and 2190457730118456322 have the key SP2, and the other one is kept. Correct one at the source, or key on more fields.","key":"SP2","since":1772413200000}}');
INSERT INTO public.sync_entries VALUES (2, 8589934599, 33, 1772413200000, 2, 2147483647, 0, '2190457730118456328', NULL, '{"raw":"{\"id\":\"2190457730118456328\",\"number\":\"\",\"name\":\"六角螺栓 8\",\"unit\":\"pcs\",\"price\":\"12345678901234567.8901\"}","problem":{"code":"INVALID_KEY","reason":"The key is blank. Key on a field that every record fills in.","key":"2190457730118456328","since":1772413200000}}');
INSERT INTO public.sync_entries VALUES (2, 8589934600, 33, 1772413200000, 2, 2147483647, 0, '2190457730118456329', NULL, '{"raw":"{\"id\":\"2190457730118456329\",\"number\":\"SP9\",\"name\":\"unwanted\",\"unit\":\"pcs\",\"price\":\"12345678901234567.8901\"}","uses":["66t76jsYyN4:pcs"],"digest":"dQMYz6t39yK","key":"SP9"}');
INSERT INTO public.sync_entries VALUES (2, 8589934592, 32, 1772413200000, 2, 2147483647, 0, 'SP1', NULL, '{"id":"2190457730118456321","number":"SP1","name":"内六角螺栓 😀","unit":"pcs","price":"12345678901234567.8901"}');
INSERT INTO public.sync_entries VALUES (2, 8589934593, 32, 1772413200000, 2, 2147483647, 0, 'SP9', NULL, '{"id":"2190457730118456329","number":"SP9","name":"unwanted","unit":"pcs","price":"12345678901234567.8901"}');
INSERT INTO public.sync_entries VALUES (2, 4294967301, 33, 1772409600000, 1, 2, 0, '2190457730118456323', NULL, '{"raw":"{\"id\":\"2190457730118456323\",\"number\":\"SP3\",\"name\":\"六角螺栓 3\",\"unit\":\"pcs\",\"price\":\"12345678901234567.8901\"}","uses":["66t76jsYyN4:pcs"],"digest":"N-jmyHnfrcC","key":"SP3"}');
INSERT INTO public.sync_entries VALUES (2, 4294967304, 34, 1772409600000, 1, 2, 0, 'SP3', NULL, '{"origin":"2190457730118456323"}');
INSERT INTO public.sync_entries VALUES (2, 4294967298, 32, 1772409600000, 1, 2, 0, 'SP3', NULL, '{"id":"2190457730118456323","number":"SP3","name":"六角螺栓 3","unit":"pcs","price":"12345678901234567.8901"}');
INSERT INTO public.sync_entries VALUES (2, 8589934607, 34, 1772413200000, 2, 2147483647, 1, 'SP3', NULL, '{"origin":"2190457730118456323"}');
INSERT INTO public.sync_entries VALUES (2, 8589934606, 33, 1772413200000, 2, 2147483647, 1, '2190457730118456323', NULL, '{"raw":"{\"id\":\"2190457730118456323\",\"number\":\"SP3\",\"name\":\"六角螺栓 3\",\"unit\":\"pcs\",\"price\":\"12345678901234567.8901\"}","uses":["66t76jsYyN4:pcs"],"digest":"N-jmyHnfrcC","key":"SP3"}');
INSERT INTO public.sync_entries VALUES (2, 8589934605, 32, 1772413200000, 2, 2147483647, 1, 'SP3', NULL, '{"id":"2190457730118456323","number":"SP3","name":"六角螺栓 3","unit":"pcs","price":"12345678901234567.8901"}');
INSERT INTO public.sync_entries VALUES (2, 12884901888, 37, 1772413200000, 3, 2147483647, 0, 'SP9', NULL, '{"state":"refused","version":2,"at":1772413200000,"reason":"Not sold here.","change":{"data":"{\"id\":\"2190457730118456329\",\"number\":\"SP9\",\"name\":\"unwanted\",\"unit\":\"pcs\",\"price\":\"12345678901234567.8901\"}","deleted":false}}');
INSERT INTO public.sync_entries VALUES (3, 4294967323, 52, 1772413200000, 1, 2147483647, 0, '0', NULL, '["1001","1002","1003","1004","1005","1006","1007","1008","1009","1010","1011","1012","1013","1014","1015","1016","1017","1018","1019","1020","1021","1022","1023","1024","1025","1026","1027"]');
INSERT INTO public.sync_entries VALUES (3, 4294967296, 48, 1772413200000, 1, 2147483647, 0, '1001', NULL, '{"id":1001}');
INSERT INTO public.sync_entries VALUES (3, 4294967297, 48, 1772413200000, 1, 2147483647, 0, '1002', NULL, '{"id":1002}');
INSERT INTO public.sync_entries VALUES (3, 4294967298, 48, 1772413200000, 1, 2147483647, 0, '1003', NULL, '{"id":1003}');
INSERT INTO public.sync_entries VALUES (3, 4294967299, 48, 1772413200000, 1, 2147483647, 0, '1004', NULL, '{"id":1004}');
INSERT INTO public.sync_entries VALUES (3, 4294967300, 48, 1772413200000, 1, 2147483647, 0, '1005', NULL, '{"id":1005}');
INSERT INTO public.sync_entries VALUES (3, 4294967301, 48, 1772413200000, 1, 2147483647, 0, '1006', NULL, '{"id":1006}');
INSERT INTO public.sync_entries VALUES (3, 4294967302, 48, 1772413200000, 1, 2147483647, 0, '1007', NULL, '{"id":1007}');
INSERT INTO public.sync_entries VALUES (3, 4294967303, 48, 1772413200000, 1, 2147483647, 0, '1008', NULL, '{"id":1008}');
INSERT INTO public.sync_entries VALUES (3, 4294967304, 48, 1772413200000, 1, 2147483647, 0, '1009', NULL, '{"id":1009}');
INSERT INTO public.sync_entries VALUES (3, 4294967305, 48, 1772413200000, 1, 2147483647, 0, '1010', NULL, '{"id":1010}');
INSERT INTO public.sync_entries VALUES (3, 4294967306, 48, 1772413200000, 1, 2147483647, 0, '1011', NULL, '{"id":1011}');
INSERT INTO public.sync_entries VALUES (3, 4294967307, 48, 1772413200000, 1, 2147483647, 0, '1012', NULL, '{"id":1012}');
INSERT INTO public.sync_entries VALUES (3, 4294967308, 48, 1772413200000, 1, 2147483647, 0, '1013', NULL, '{"id":1013}');
INSERT INTO public.sync_entries VALUES (3, 4294967309, 48, 1772413200000, 1, 2147483647, 0, '1014', NULL, '{"id":1014}');
INSERT INTO public.sync_entries VALUES (3, 4294967310, 48, 1772413200000, 1, 2147483647, 0, '1015', NULL, '{"id":1015}');
INSERT INTO public.sync_entries VALUES (3, 4294967311, 48, 1772413200000, 1, 2147483647, 0, '1016', NULL, '{"id":1016}');
INSERT INTO public.sync_entries VALUES (3, 4294967312, 48, 1772413200000, 1, 2147483647, 0, '1017', NULL, '{"id":1017}');
INSERT INTO public.sync_entries VALUES (3, 4294967313, 48, 1772413200000, 1, 2147483647, 0, '1018', NULL, '{"id":1018}');
INSERT INTO public.sync_entries VALUES (3, 4294967314, 48, 1772413200000, 1, 2147483647, 0, '1019', NULL, '{"id":1019}');
INSERT INTO public.sync_entries VALUES (3, 4294967315, 48, 1772413200000, 1, 2147483647, 0, '1020', NULL, '{"id":1020}');
INSERT INTO public.sync_entries VALUES (3, 4294967316, 48, 1772413200000, 1, 2147483647, 0, '1021', NULL, '{"id":1021}');
INSERT INTO public.sync_entries VALUES (3, 4294967317, 48, 1772413200000, 1, 2147483647, 0, '1022', NULL, '{"id":1022}');
INSERT INTO public.sync_entries VALUES (3, 4294967318, 48, 1772413200000, 1, 2147483647, 0, '1023', NULL, '{"id":1023}');
INSERT INTO public.sync_entries VALUES (3, 4294967319, 48, 1772413200000, 1, 2147483647, 0, '1024', NULL, '{"id":1024}');
INSERT INTO public.sync_entries VALUES (3, 4294967320, 48, 1772413200000, 1, 2147483647, 0, '1025', NULL, '{"id":1025}');
INSERT INTO public.sync_entries VALUES (3, 4294967321, 48, 1772413200000, 1, 2147483647, 0, '1026', NULL, '{"id":1026}');
INSERT INTO public.sync_entries VALUES (3, 4294967322, 48, 1772413200000, 1, 2147483647, 0, '1027', NULL, '{"id":1027}');
INSERT INTO public.sync_entries VALUES (3, 4294967329, 52, 1772413200000, 1, 2147483647, 0, '1', NULL, '["1028","1029","1030","1031","1032"]');
INSERT INTO public.sync_entries VALUES (3, 4294967324, 48, 1772413200000, 1, 2147483647, 0, '1028', NULL, '{"id":1028}');
INSERT INTO public.sync_entries VALUES (3, 4294967325, 48, 1772413200000, 1, 2147483647, 0, '1029', NULL, '{"id":1029}');
INSERT INTO public.sync_entries VALUES (3, 4294967326, 48, 1772413200000, 1, 2147483647, 0, '1030', NULL, '{"id":1030}');
INSERT INTO public.sync_entries VALUES (3, 4294967327, 48, 1772413200000, 1, 2147483647, 0, '1031', NULL, '{"id":1031}');
INSERT INTO public.sync_entries VALUES (3, 4294967328, 48, 1772413200000, 1, 2147483647, 0, '1032', NULL, '{"id":1032}');
INSERT INTO public.sync_entries VALUES (4, 4294967326, 68, 1772413200000, 1, 2147483647, 0, '0', NULL, '["1001","1002","1003","1004","1005","1006","1007","1008","1009","1010","1011","1012","1013","1014","1015","1016","1017","1018","1019","1020","1021","1022","1023","1024","1025","1026","1027","1028","1029","1030"]');
INSERT INTO public.sync_entries VALUES (4, 4294967296, 64, 1772413200000, 1, 2147483647, 0, '1001', NULL, '{"id":1001}');
INSERT INTO public.sync_entries VALUES (4, 4294967297, 64, 1772413200000, 1, 2147483647, 0, '1002', NULL, '{"id":1002}');
INSERT INTO public.sync_entries VALUES (4, 4294967298, 64, 1772413200000, 1, 2147483647, 0, '1003', NULL, '{"id":1003}');
INSERT INTO public.sync_entries VALUES (4, 4294967299, 64, 1772413200000, 1, 2147483647, 0, '1004', NULL, '{"id":1004}');
INSERT INTO public.sync_entries VALUES (4, 4294967300, 64, 1772413200000, 1, 2147483647, 0, '1005', NULL, '{"id":1005}');
INSERT INTO public.sync_entries VALUES (4, 4294967301, 64, 1772413200000, 1, 2147483647, 0, '1006', NULL, '{"id":1006}');
INSERT INTO public.sync_entries VALUES (4, 4294967302, 64, 1772413200000, 1, 2147483647, 0, '1007', NULL, '{"id":1007}');
INSERT INTO public.sync_entries VALUES (4, 4294967303, 64, 1772413200000, 1, 2147483647, 0, '1008', NULL, '{"id":1008}');
INSERT INTO public.sync_entries VALUES (4, 4294967304, 64, 1772413200000, 1, 2147483647, 0, '1009', NULL, '{"id":1009}');
INSERT INTO public.sync_entries VALUES (4, 4294967305, 64, 1772413200000, 1, 2147483647, 0, '1010', NULL, '{"id":1010}');
INSERT INTO public.sync_entries VALUES (4, 4294967306, 64, 1772413200000, 1, 2147483647, 0, '1011', NULL, '{"id":1011}');
INSERT INTO public.sync_entries VALUES (4, 4294967307, 64, 1772413200000, 1, 2147483647, 0, '1012', NULL, '{"id":1012}');
INSERT INTO public.sync_entries VALUES (4, 4294967308, 64, 1772413200000, 1, 2147483647, 0, '1013', NULL, '{"id":1013}');
INSERT INTO public.sync_entries VALUES (4, 4294967309, 64, 1772413200000, 1, 2147483647, 0, '1014', NULL, '{"id":1014}');
INSERT INTO public.sync_entries VALUES (4, 4294967310, 64, 1772413200000, 1, 2147483647, 0, '1015', NULL, '{"id":1015}');
INSERT INTO public.sync_entries VALUES (4, 4294967311, 64, 1772413200000, 1, 2147483647, 0, '1016', NULL, '{"id":1016}');
INSERT INTO public.sync_entries VALUES (4, 4294967312, 64, 1772413200000, 1, 2147483647, 0, '1017', NULL, '{"id":1017}');
INSERT INTO public.sync_entries VALUES (4, 4294967313, 64, 1772413200000, 1, 2147483647, 0, '1018', NULL, '{"id":1018}');
INSERT INTO public.sync_entries VALUES (4, 4294967314, 64, 1772413200000, 1, 2147483647, 0, '1019', NULL, '{"id":1019}');
INSERT INTO public.sync_entries VALUES (4, 4294967315, 64, 1772413200000, 1, 2147483647, 0, '1020', NULL, '{"id":1020}');
INSERT INTO public.sync_entries VALUES (4, 4294967316, 64, 1772413200000, 1, 2147483647, 0, '1021', NULL, '{"id":1021}');
INSERT INTO public.sync_entries VALUES (4, 4294967317, 64, 1772413200000, 1, 2147483647, 0, '1022', NULL, '{"id":1022}');
INSERT INTO public.sync_entries VALUES (4, 4294967318, 64, 1772413200000, 1, 2147483647, 0, '1023', NULL, '{"id":1023}');
INSERT INTO public.sync_entries VALUES (4, 4294967319, 64, 1772413200000, 1, 2147483647, 0, '1024', NULL, '{"id":1024}');
INSERT INTO public.sync_entries VALUES (4, 4294967320, 64, 1772413200000, 1, 2147483647, 0, '1025', NULL, '{"id":1025}');
INSERT INTO public.sync_entries VALUES (4, 4294967321, 64, 1772413200000, 1, 2147483647, 0, '1026', NULL, '{"id":1026}');
INSERT INTO public.sync_entries VALUES (4, 4294967322, 64, 1772413200000, 1, 2147483647, 0, '1027', NULL, '{"id":1027}');
INSERT INTO public.sync_entries VALUES (4, 4294967323, 64, 1772413200000, 1, 2147483647, 0, '1028', NULL, '{"id":1028}');
INSERT INTO public.sync_entries VALUES (4, 4294967324, 64, 1772413200000, 1, 2147483647, 0, '1029', NULL, '{"id":1029}');
INSERT INTO public.sync_entries VALUES (4, 4294967325, 64, 1772413200000, 1, 2147483647, 0, '1030', NULL, '{"id":1030}');

INSERT INTO public.sync_format VALUES (1);
INSERT INTO public.sync_format VALUES (2);

INSERT INTO public.sync_index_1_4f53cda1 VALUES (4294967296, 1, 2147483647, 'pcs');

INSERT INTO public.sync_index_2_ed414be3 VALUES (4294967297, 1, 2147483647, 'SP2', '六角螺栓 2');
INSERT INTO public.sync_index_2_ed414be3 VALUES (8589934592, 2, 2147483647, 'SP1', '内六角螺栓 😀');
INSERT INTO public.sync_index_2_ed414be3 VALUES (8589934593, 2, 2147483647, 'SP9', 'unwanted');

INSERT INTO public.sync_runs VALUES (1, 1, '{"strategy":"units","mode":"full","status":"succeeded","startedAt":"2026-03-02T00:00:00.000Z","durationMs":0,"requests":0,"meanRequestMs":0,"slowestRequestMs":0,"sourceTotal":1,"fetched":1,"created":1,"updated":0,"unchanged":0,"deleted":0,"rejected":0,"delivered":0,"version":1,"warnings":[]}');
INSERT INTO public.sync_runs VALUES (2, 1, '{"strategy":"materials","mode":"full","status":"succeeded","startedAt":"2026-03-02T00:00:00.000Z","durationMs":0,"requests":1,"meanRequestMs":0,"slowestRequestMs":0,"sourceTotal":3,"fetched":3,"created":3,"updated":0,"unchanged":0,"deleted":0,"rejected":0,"delivered":3,"version":1,"warnings":[]}');
INSERT INTO public.sync_runs VALUES (1, 2, '{"strategy":"units","mode":"full","status":"succeeded","startedAt":"2026-03-02T01:00:00.000Z","durationMs":0,"requests":0,"meanRequestMs":0,"slowestRequestMs":0,"sourceTotal":1,"fetched":1,"created":0,"updated":0,"unchanged":1,"deleted":0,"rejected":0,"delivered":0,"version":1,"warnings":[]}');
INSERT INTO public.sync_runs VALUES (2, 2, '{"strategy":"materials","mode":"full","status":"succeeded","startedAt":"2026-03-02T01:00:00.000Z","durationMs":0,"requests":2,"meanRequestMs":0,"slowestRequestMs":0,"sourceTotal":8,"fetched":8,"created":1,"updated":1,"unchanged":1,"deleted":1,"rejected":6,"delivered":2,"version":2,"warnings":[]}');
INSERT INTO public.sync_runs VALUES (3, 1, '{"strategy":"numbered","mode":"full","status":"failed","startedAt":"2026-03-02T01:00:00.000Z","durationMs":0,"requests":7,"meanRequestMs":0,"slowestRequestMs":0,"fetched":32,"created":0,"updated":0,"unchanged":0,"deleted":0,"rejected":0,"delivered":0,"version":0,"warnings":[],"error":{"code":"SOURCE_FAILED","message":"\"erp/numbered\" could not be read: The ERP is down."}}');
INSERT INTO public.sync_runs VALUES (4, 1, '{"strategy":"keyed","mode":"full","status":"failed","startedAt":"2026-03-02T01:00:00.000Z","durationMs":0,"requests":4,"meanRequestMs":0,"slowestRequestMs":0,"fetched":30,"created":0,"updated":0,"unchanged":0,"deleted":0,"rejected":0,"delivered":0,"version":0,"warnings":[],"error":{"code":"SOURCE_FAILED","message":"\"erp/keyed\" could not be read: The ERP is down."}}');

INSERT INTO public.sync_terms VALUES (2, 4294967299, '66t76jsYyN4:pcs', 33);
INSERT INTO public.sync_terms VALUES (2, 4294967300, '66t76jsYyN4:pcs', 33);
INSERT INTO public.sync_terms VALUES (2, 4294967301, '66t76jsYyN4:pcs', 33);
INSERT INTO public.sync_terms VALUES (2, 4294967297, 'name=六角螺栓 2', 32);
INSERT INTO public.sync_terms VALUES (2, 8589934594, '66t76jsYyN4:pcs', 33);
INSERT INTO public.sync_terms VALUES (2, 8589934595, 'refused', 33);
INSERT INTO public.sync_terms VALUES (2, 8589934596, 'refused', 33);
INSERT INTO public.sync_terms VALUES (2, 8589934597, 'refused', 33);
INSERT INTO public.sync_terms VALUES (2, 8589934598, '66t76jsYyN4:pcs', 33);
INSERT INTO public.sync_terms VALUES (2, 8589934598, 'standby', 33);
INSERT INTO public.sync_terms VALUES (2, 8589934598, 'wants=SP2', 33);
INSERT INTO public.sync_terms VALUES (2, 8589934599, 'refused', 33);
INSERT INTO public.sync_terms VALUES (2, 8589934600, '66t76jsYyN4:pcs', 33);
INSERT INTO public.sync_terms VALUES (2, 8589934592, 'name=内六角螺栓 😀', 32);
INSERT INTO public.sync_terms VALUES (2, 8589934593, 'name=unwanted', 32);
INSERT INTO public.sync_terms VALUES (2, 4294967296, 'name=六角螺栓 1', -32);
INSERT INTO public.sync_terms VALUES (2, 4294967298, 'name=六角螺栓 3', -32);
INSERT INTO public.sync_terms VALUES (2, 12884901888, 'refused', 37);

SELECT pg_catalog.setval('public.sync_datasets_id_seq', 4, true);

ALTER TABLE ONLY public.sync_datasets
    ADD CONSTRAINT sync_datasets_by_name UNIQUE (namespace, name);

ALTER TABLE ONLY public.sync_datasets
    ADD CONSTRAINT sync_datasets_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.sync_entries
    ADD CONSTRAINT sync_entries_by_key UNIQUE (shelf, key, ended);

ALTER TABLE ONLY public.sync_entries
    ADD CONSTRAINT sync_entries_in_order PRIMARY KEY (dataset, "position");

ALTER TABLE ONLY public.sync_format
    ADD CONSTRAINT sync_format_pkey PRIMARY KEY (version);

ALTER TABLE ONLY public.sync_index_1_4f53cda1
    ADD CONSTRAINT sync_index_1_4f53cda1_pkey PRIMARY KEY ("position");

ALTER TABLE ONLY public.sync_index_2_ed414be3
    ADD CONSTRAINT sync_index_2_ed414be3_pkey PRIMARY KEY ("position");

ALTER TABLE ONLY public.sync_runs
    ADD CONSTRAINT sync_runs_in_order PRIMARY KEY (dataset, number);

ALTER TABLE ONLY public.sync_terms
    ADD CONSTRAINT sync_terms_by_entry PRIMARY KEY (dataset, "position", term);

ALTER TABLE ONLY public.sync_terms
    ADD CONSTRAINT sync_terms_by_term UNIQUE (shelf, term, "position");

CREATE INDEX sync_index_1_4f53cda1_ended ON public.sync_index_1_4f53cda1 USING btree (ended);

CREATE INDEX sync_index_1_4f53cda1_key ON public.sync_index_1_4f53cda1 USING btree (key);

CREATE INDEX sync_index_2_ed414be3_ended ON public.sync_index_2_ed414be3 USING btree (ended);

CREATE INDEX sync_index_2_ed414be3_field0 ON public.sync_index_2_ed414be3 USING spgist (field0);

CREATE INDEX sync_index_2_ed414be3_key ON public.sync_index_2_ed414be3 USING btree (key);

