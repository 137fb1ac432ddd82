mod bias;
mod measures;
mod references;
mod sense_space;
mod types;
mod usage_graph;
mod verdict;
