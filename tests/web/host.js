// The page's half of run.py. FS and ENV are the program's globals.

/**
 * @typedef {{program: string, arguments: string[], variables: Record<string, string>, host: string,
 *            folder: string, writes: string}} Job
 */

/** @type {(job: Job, method: string, path: string, body?: Uint8Array) => string} */
function askHost(job, method, path, body) {
    const request = new XMLHttpRequest();
    request.open(method, job.host + path.split("/").map(encodeURIComponent).join("/"), false);
    request.send(body);
    if (request.status != 200) throw new Error(`${method} ${path} gave ${request.status}`);
    return request.responseText;
}

/**
 * Fetches each of the host's files when the program first looks for it.
 * @type {(job: Job) => void}
 */
function showHostFiles(job) {
    const operations = FS.root.node_ops, refuse = operations.lookup;
    /** @type {Set<string>} */
    const asked = new Set();
    /** @type {(parent: object, name: string) => object} */
    operations.lookup = (parent, name) => {
        const path = `${FS.getPath(parent)}/${name}`.replace("//", "/");
        const answer = asked.has(path) ? "-" : askHost(job, "GET", path);
        asked.add(path);
        if (answer == "-") return refuse(parent, name);
        const node = operations.mknod(parent, name, answer == "d" ? 0o40777 : 0o100666, 0);
        if (answer == "d") return node;
        node.usedBytes = answer.length - 1;
        node.contents = new Uint8Array(node.usedBytes);
        for (let i = 0; i < node.usedBytes; i++) node.contents[i] = answer.charCodeAt(i + 1);
        return node;
    };
}

/** @type {(job: Job, path: string) => void} */
function copyBack(job, path) {
    if (!FS.isDir(FS.stat(path).mode)) askHost(job, "PUT", path, FS.readFile(path));
    else for (const name of FS.readdir(path)) if (name != "." && name != "..") copyBack(job, `${path}/${name}`);
}

/** @type {(job: Job) => void} */
function launch(job) {
    /** @type {(kind: "out" | "err" | "exit", value: string | number) => void} */
    const tell = (kind, value) => tellHost(JSON.stringify([kind, value]));
    globalThis.Module = {
        arguments: job.arguments,
        print: text => tell("out", text),
        printErr: text => tell("err", text),
        preRun: [() => {
            Object.assign(ENV, job.variables);
            showHostFiles(job);
            for (const folder of [job.folder, job.writes]) FS.mkdirTree(folder);
            FS.chdir(job.folder);
        }],
        onExit: status => {
            if (job.writes) copyBack(job, job.writes);
            tell("exit", status);
        },
    };
    const script = document.createElement("script");
    script.src = job.program;
    script.onerror = () => {
        tell("err", `cannot load ${job.program}`);
        tell("exit", 127);
    };
    document.head.append(script);
}
