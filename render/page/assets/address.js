// The address after "#" names the view, so that a rack can be bookmarked and Back works.

export const here = () => new URLSearchParams(location.hash.slice(1));

export const link = (place) => "#" + new URLSearchParams(place);

export const cableLink = (cable) => link({ device: cable.a.device.name, port: cable.a.port, to: cable.z.device.name });

// A job's address holds its id, because on the board its number changes as other jobs are done.
export const jobLink = (job) => link({ job: job.id });
