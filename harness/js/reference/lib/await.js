// What `await` waits for under the profile's rules.
'use strict';

// An async function resolves a new promise with what it returns.
const wrapped = async (value) => value;

exports.awaitable = host.follows('await-native', 'ThreeJobs') ? wrapped : (value) => value;
